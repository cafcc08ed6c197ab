import { unmasked } from '../../contract/diff-words'
import { EXIT_CODES, toFailure } from '../../contract/errors'
import type { TrustRequest } from '../../contract/need'
import { printable } from '../../contract/words'

export interface GlobalOptions {
  repo?: string
  json?: boolean
  trust?: boolean
}

/** Progress and advice, which stay off stdout so that it can be piped. */
export const note = (text: string): void => void process.stderr.write(`${printable(text)}\n`)

/** JSON leaves the upper control characters as they are, and some terminals obey those. */
const jsonOf = (value: unknown): string =>
  JSON.stringify(value ?? null, null, 2).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  )

/** Byte for byte into a file or a pipe, and as text on a terminal. */
export const printDocument = (text: string): void =>
  void process.stdout.write(process.stdout.isTTY ? printable(text) : text)

export function print(json: boolean | undefined, value: unknown, describe: () => string): void {
  process.stdout.write(`${json ? jsonOf(value) : printable(describe())}\n`)
}

export function describeTrust({ commands, powers }: TrustRequest): string {
  return [
    powers,
    ...(commands.length > 0 ? ['Its settings have Slipway use:'] : []),
    ...commands.map(({ setting, command }) => unmasked(`  ${setting}: ${JSON.stringify(command)}`)),
  ].join('\n')
}

/** For a failure with no change to show. Returns the exit code. */
export function reportFailure(
  error: unknown,
  json: boolean | undefined,
  isAlreadySaid = false,
  more: object = {},
): number {
  const { kind, message, need } = toFailure(error)
  const advice =
    need?.kind === 'trust' ? `\n${describeTrust(need.request)}\nIf that is fine, run this again with --trust.` : ''
  if (!isAlreadySaid) note(message + advice)
  if (json)
    print(true, { needs: need ? message : null, error: need ? null : message, need: need ?? null, ...more }, () => '')
  return EXIT_CODES[kind]
}
