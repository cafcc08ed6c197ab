// What a person may have meant by a word that names nothing.
import { nearestNames } from '../system/nearest-names'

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

/** A sentence with a space before it, or nothing. */
const didYouMean = (names: string[]): string =>
  names.length > 0 ? ` Did you mean ${names.length > 1 ? 'one of ' : ''}${names.join(', ')}?` : ''

export function noSuchCommand(typed: string, commands: string[]): string {
  const known = ELSEWHERE.get(typed.toLowerCase())
  const guess = didYouMean(known ? [known] : nearestNames(typed, commands))
  const advice = typed.includes(' ') ? ' To make a change from it, put "run" before it.' : guess
  return `"${typed}" is neither a command nor a folder.${advice} "slipway --help" lists the commands.`
}

/** A sentence with a space before it, or nothing. People leave a key's section out more often than they misspell it. */
export function settingMeant(typed: string, keys: string[]): string {
  const endingIn = (name: string): string[] => keys.filter((key) => key.endsWith(`.${name}`))
  const lastParts = keys.map((key) => key.slice(key.lastIndexOf('.') + 1))
  const exact = endingIn(typed.toLowerCase())
  const meant = exact.length > 0 ? exact : nearestNames(typed, lastParts).flatMap(endingIn)
  return didYouMean(meant.length === 1 ? meant : nearestNames(typed, keys))
}
