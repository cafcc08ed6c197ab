// What a command's `--help` says below its flags. Each text is under its command's name, such as "reviews post".
import type { AddHelpTextContext, Command, Help } from 'commander'
import { CHANGES } from './changes'
import { FILES } from './files'
import { PRINTS } from './json'
import { PULLS } from './pulls'
import { REVIEWS } from './reviews'
import { ROUNDS } from './rounds'

export const TEXTS = [CHANGES, PULLS, REVIEWS, ROUNDS, FILES]
const WIDTH = 80
// Commander breaks a line at any white space, a no-break space too.
const UNBROKEN = '\0'

const nameOf = (command: Command): string =>
  command.parent ? `${nameOf(command.parent)} ${command.name()}`.trim() : ''

/** An indented line, such as an example's, stays a line of its own, and no brace is left alone at a line's edge. */
function filled(text: string, help: Help): string {
  const paragraphs = text.replace(/(?<=^\S.*)\n(?=\S)/gm, ' ').replace(/(?<=\{) | (?=\})/g, UNBROKEN)
  return help.boxWrap(paragraphs, WIDTH).replaceAll(UNBROKEN, ' ')
}

export function finePrint({ command }: AddHelpTextContext): string {
  const name = nameOf(command)
  const parts = [...TEXTS.map((texts) => texts[name]), PRINTS[name] && `With --json it prints ${PRINTS[name]}`]
  return parts.flatMap((part) => (part ? `\n${filled(part, command.createHelp())}` : [])).join('\n')
}
