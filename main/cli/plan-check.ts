// Needs no engine, repository or network, and loads none of their code.
import { isUtf8 } from 'node:buffer'
import { statSync } from 'node:fs'
import { EXIT_CODES, messageOf, UsageError } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { count } from '../../contract/words'
import { checkBody, describeFault, OVERSIZE } from '../plans/body/check'
import { parseBody } from '../plans/body/parse'
import { notUtf8 } from '../store/text-form'
import { readInput } from './input'
import { type GlobalOptions, note, print } from './output'

/** Four bytes for each character, and a BOM. */
const MOST_BYTES = 4 * LIMITS.planChars + 3

async function readBytes(file: string, name: string): Promise<Buffer> {
  const stats = file === '-' ? null : statSync(file, { throwIfNoEntry: false })
  if (stats === undefined || stats?.isDirectory()) {
    const cause = stats ? 'is a folder' : 'does not exist'
    throw new UsageError(`${name} ${cause}. Give the path of a plan in Markdown, or - for standard input.`)
  }
  try {
    return await readInput(file, MOST_BYTES)
  } catch (cause) {
    throw new Error(`${name} cannot be read: ${messageOf(cause)}`, { cause })
  }
}

function textOf(bytes: Buffer, name: string): string {
  const start = bytes.toString('latin1', 0, 4)
  if (/^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(start))
    throw new Error(`${name} is UTF-16 text. Save it as UTF-8, then try again.`)
  if (bytes.includes(0)) throw new Error(`${name} is a binary file. Give a plan in Markdown.`)
  if (bytes.length > MOST_BYTES) throw new Error(`${name}: ${OVERSIZE}`)
  if (!isUtf8(bytes)) throw notUtf8(name)
  const text = bytes.toString()
  if (!text.trim()) throw new Error(`${name} is empty. Give a plan in Markdown.`)
  return text
}

export async function check(file: string, { json }: GlobalOptions): Promise<number> {
  const name = file === '-' ? 'stdin' : file
  const text = textOf(await readBytes(file, name), name)
  const faults = checkBody(text)
  const isUsable = !faults.some(({ isFatal }) => isFatal)
  print(json, { file: name, ok: faults.length === 0, isUsable, faults }, () => {
    if (faults.length > 0) return faults.map((fault) => describeFault(name, fault)).join('\n')
    const { dialect, mode, steps, acceptance } = parseBody(text)
    return `${name} is a sound ${dialect} plan: ${mode}, ${count(steps.length, 'step')}, ${count(acceptance.length, 'command')}.`
  })
  if (faults.length === 0) return EXIT_CODES.done
  if (!json) note(`${count(faults.length, 'fault')}. Slipway ${isUsable ? 'can still' : 'cannot'} work from this plan.`)
  return EXIT_CODES.failed
}
