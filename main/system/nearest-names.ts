import { Command } from 'commander'
import { messageOf } from '../../contract/errors'

/** The names that a misspelt word comes closest to. Commander offers its guess only in the error for an unknown command. */
export function nearestNames(typed: string, names: string[]): string[] {
  const guesser = new Command()
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ writeErr: () => undefined })
  for (const name of new Set(names)) guesser.command(name)
  try {
    guesser.parse(['--', typed.toLowerCase()], { from: 'user' })
    return [typed.toLowerCase()]
  } catch (error) {
    return /\n\(Did you mean (?:one of )?(.+)\?\)$/.exec(messageOf(error))?.[1]?.split(', ') ?? []
  }
}
