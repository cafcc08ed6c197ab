#!/usr/bin/env node
import { join } from 'node:path'
import { useCompiledCode } from '../system/compiled-code'
import { execute } from './execute'
import { program } from './program'

// V8 checks its own version, but not the system or the build of Node, and a package may have been made on another.
useCompiledCode(join(__dirname, 'compiled', `${process.version}-${process.platform}-${process.arch}`))
// Zod would compile each schema at its first use, which few repay in one command. This way of saying so does not load it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } })
void execute(program)
