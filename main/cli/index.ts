#!/usr/bin/env node
import { useCodeFromBuild } from '../system/compiled-code'
import { execute } from './execute'
import { program } from './program'

useCodeFromBuild()
// Zod would compile each schema at its first use, which few repay in one command. This way of saying so does not load it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } })
void execute(program)
