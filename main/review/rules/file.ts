import { statSync } from 'node:fs'
import { UsageError } from '../../../contract/errors'
import { LIMITS } from '../../../contract/limits'
import { readText } from '../../store/files'
import { isSavedAsUtf8, notUtf8 } from '../../store/text-form'
import { overLimit } from './parse'

// A character, and so the BOM, takes three bytes at most.
const MOST_BYTES = 3 * (LIMITS.rulesetChars + 1)

/** Bytes that are not UTF-8 are refused, since the export could not give them back. */
export function readRulesFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new UsageError(`${path} is not a file. Give the path of a ruleset in Markdown.`)
  if (stats.size > MOST_BYTES) throw overLimit(`${LIMITS.rulesetChars} characters`)
  const text = readText(path) ?? ''
  if (!isSavedAsUtf8(path)) throw notUtf8(path)
  return text
}
