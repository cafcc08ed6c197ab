import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

/** The program that a shell command starts with, when that is plain to see. */
export const programOf = (command: string): string | undefined => /^\s*([\w./-]+)(\s|$)/.exec(command)?.[1]

/** Whether the shell could not find the command's own program on PATH. No change to the code would put that right. */
export function isNotInstalled(command: string, output: string): boolean {
  const program = programOf(command)
  if (!program || program.includes('/')) return false
  return [`${program}: not found`, `${program}: command not found`].some((words) => output.includes(`: ${words}`))
}

export function namesMissingScript(command: string, root: string): boolean {
  const program = programOf(command)
  return program !== undefined && program.includes('/') && !existsSync(resolve(root, program))
}
