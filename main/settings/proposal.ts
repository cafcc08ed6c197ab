import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { Suggestion } from '../../contract/settings'
import type { Repository } from '../git/repository'
import { RecordFile } from '../store/record-file'
import { detectCommands } from './detect'
import { valueAt } from './layers'
import { type Settings, SETTINGS_FILE } from './settings'

const AnswerRecord = z.object({ version: z.literal(1), answer: z.enum(['accepted', 'declined']) })
const LOCAL_FILES = ['.env', '.env.local']

/** For the settings that are not set yet. */
export async function suggestionsFor(repository: Repository, settings: Settings): Promise<Suggestion[]> {
  const all = [...detectCommands(repository.root), ...(await copiesIn(repository))]
  return all.filter(({ key }) => [valueAt(settings, key) ?? []].flat().length === 0)
}

/** These hold secrets, which every worker could then read, so they are never chosen for the person. */
async function copiesIn({ root, git }: Repository): Promise<Suggestion[]> {
  const present = LOCAL_FILES.filter((name) => existsSync(join(root, name)))
  const ignored = present.length > 0 ? await git.lookUp(['check-ignore', '--', ...present]) : null
  return (ignored?.split('\n') ?? []).map((value) => ({ key: 'slipway.copy', value, source: value, isChosen: false }))
}

/** A sentence for a person who has no `verify`. Null if the files suggest none. */
export function proposedVerify(root: string): string | null {
  const found = detectCommands(root).filter(({ key, isChosen }) => key === 'slipway.verify' && isChosen)
  if (found.length === 0) return null
  const commands = found.map(({ value, source }) => `"${value}" (from ${source})`).join(', ')
  return `Slipway proposes ${commands}: see "slipway settings --propose".`
}

export const verifyAdvice = (root: string): string => proposedVerify(root) ?? `Set slipway.verify in ${SETTINGS_FILE}.`

export const isProposalAnswered = ({ places }: Repository): boolean =>
  RecordFile.open(places.proposal, AnswerRecord) !== null

export function answerProposal({ places }: Repository, answer: z.infer<typeof AnswerRecord>['answer']): void {
  // This throws for a damaged one, which must not be overwritten.
  RecordFile.open(places.proposal, AnswerRecord)
  RecordFile.create(places.proposal, { version: 1, answer })
}
