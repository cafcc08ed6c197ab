#!/usr/bin/env node
import { join } from 'node:path'
import { useCompiledCode } from '../system/compiled-code'
import { execute } from './execute'
import { program } from './program'

useCompiledCode(join(__dirname, 'compiled'))
void execute(program)
