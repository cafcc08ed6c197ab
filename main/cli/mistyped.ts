// What a person may have meant by a word that names nothing.
import { Command } from 'commander'
import { messageOf } from '../../contract/errors'

/** The words of other tools, and of the manual, for what has another name here. */
const ELSEWHERE = new Map([
  ['status', 'list'],
  ['ls', 'list'],
  ['start', 'run'],
  ['resume', 'continue'],
  ['retry', 'continue'],
  ['cancel', 'stop'],
  ['kill', 'stop'],
  ['delete', 'abandon'],
  ['approve', 'continue --approve'],
  ['answer', 'continue --answer'],
  ['ready', 'pr --ready'],
  ['config', 'settings'],
  ['trust', 'doctor --trust'],
])

/** A sentence with a space before it, or nothing. Commander offers its guess only in the error for an unknown command. */
function similarTo(typed: string, names: string[]): string {
  const guesser = new Command().exitOverride().configureOutput({ writeErr: () => undefined })
  for (const name of names) guesser.command(name)
  try {
    guesser.parse(['--', typed.toLowerCase()], { from: 'user' })
    return ` Did you mean ${typed.toLowerCase()}?`
  } catch (error) {
    return /\n\((Did you mean .+)\)$/.exec(messageOf(error))?.[1]?.replace(/^/, ' ') ?? ''
  }
}

export function noSuchCommand(typed: string, commands: string[]): string {
  const known = ELSEWHERE.get(typed.toLowerCase())
  const guess = known ? ` Did you mean ${known}?` : similarTo(typed, commands)
  const advice = typed.includes(' ') ? ' To make a change from it, put "run" before it.' : guess
  return `"${typed}" is neither a command nor a folder.${advice} "slipway --help" lists the commands.`
}

/** A sentence with a space before it, or nothing. People leave a key's section out more often than they misspell it. */
export function settingMeant(typed: string, keys: string[]): string {
  const [only, ...others] = keys.filter((key) => key.endsWith(`.${typed.toLowerCase()}`))
  return only && others.length === 0 ? ` Did you mean ${only}?` : similarTo(typed, keys)
}
