import { type Command, InvalidArgumentError, Option } from 'commander'
import { STAGES } from '../../contract/stages'

/** Gets the command's first argument, its options and all of its arguments, and returns its exit code. */
type Action<Options> = (argument: string, options: Options, all: string[]) => Promise<number>

/** A command's code is loaded only when it runs, so that `--help` starts as fast as Node does. */
export function action<Options>(command: Command, load: () => Promise<Action<Options>>): void {
  const hasDefault = letChangeBeLeftOut(command)
  command.action(async () => {
    const run = await load()
    const args =
      hasDefault && command.args.length === 0
        ? [await (await import('./current')).currentName(command.optsWithGlobals())]
        : command.args
    process.exitCode = await run(args[0] ?? '', command.optsWithGlobals() as Options, args)
  })
}

/** For a module that has the code of several commands. */
export const lazily =
  <Module>(load: () => Promise<Module>) =>
  <Name extends keyof Module>(name: Name) =>
  async (): Promise<Module[Name]> =>
    (await load())[name]

/** What is hard to take back is never done to a change that was not named, and an archived change is never active. */
const MUST_NAME_CHANGE = ['abandon', 'merge', 'restore']

/** A command whose only argument is a change acts on the current one, if it is given none. */
function letChangeBeLeftOut(command: Command): boolean {
  const [change, ...others] = command.registeredArguments
  if (change?.name() !== 'change' || !change.required || others.length > 0) return false
  if (MUST_NAME_CHANGE.includes(command.name())) return false
  change.argOptional().description = `${WHICH_CHANGE} (default: this worktree's change, or the active one)`
  return true
}

function parseJob(text: string): number {
  if (Number.isInteger(Number(text)) && Number(text) > 0) return Number(text)
  throw new InvalidArgumentError('Jobs are counted from 1. "slipway show" lists them.')
}

export const jobOption = (): Option =>
  new Option('--job <number>', 'which job, counted from 1 (default: the last)').argParser(parseJob)

export const untilOption = (description = 'stop after this stage'): Option =>
  new Option('--until <stage>', description).choices(STAGES)

/** Makes options of which a command takes one at most. */
export const oneOf =
  (names: string[]) =>
  (flags: string, description: string): Option => {
    const option = new Option(flags, description)
    return option.conflicts(names.filter((name) => name !== option.attributeName()))
  }

/** The parser of an option that may be given more than once. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

export const WHICH_CHANGE = 'its id, or any part of its name'

export const WHICH_REVIEW = 'its id, or the start of it'
