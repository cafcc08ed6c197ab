import { EXIT_CODES } from '../../contract/errors'
import { examine } from '../api/doctor'
import { findPrograms, trustOnly } from './attend'
import { type GlobalOptions, print } from './output'

const MARKS = { ok: '✓', warning: '!', failed: '✗' }
const NAME_WIDTH = 16

export async function doctor(_argument: string, options: GlobalOptions & { probe?: boolean }): Promise<number> {
  await findPrograms()
  // Whatever keeps the trust from being given is among the things that the checks report.
  await trustOnly(options).catch(() => undefined)
  const checks = await examine(options.repo ?? '.', process.env, options.probe)
  const ok = checks.every(({ status }) => status !== 'failed')
  const lines = checks.map(
    ({ name, status, detail }) =>
      `${MARKS[status]} ${`${name} `.padEnd(NAME_WIDTH)}${detail.replaceAll('\n', `\n  ${' '.repeat(NAME_WIDTH)}`)}`,
  )
  print(options.json, { ok, checks }, () => lines.join('\n'))
  return ok ? EXIT_CODES.done : EXIT_CODES.failed
}
