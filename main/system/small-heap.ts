import { setFlagsFromString } from 'node:v8'

/**
 * For a process that stays. V8 would give new objects ever more room, up to 32 MB, and keep it for as long as any timer
 * has work. Call it once the program has loaded, since V8 then rejects code that was compiled without this flag.
 */
export const keepHeapSmall = (): void => setFlagsFromString('--semi-space-growth-factor=1')
