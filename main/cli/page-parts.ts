// The tabs of a change's page, as text and as JSON. These only read, so they need no owner.
import type { ChangeDetail } from '../../contract/change'
import { FATE_NAMES, fateOf, judgementsOf } from '../../contract/cycles'
import { EXIT_CODES } from '../../contract/errors'
import type { DocumentName } from '../../contract/page'
import { placeOf, recheckOf } from '../../contract/review-words'
import { readDetail } from '../api/cards'
import { type ChangeEntry, findChange } from '../changes/catalog'
import { readDocument, readDocuments } from '../changes/documents'
import { Repository } from '../git/repository'
import { memoryChangedBy } from '../memory/changed'
import { faultsOf } from '../review/verdict'
import { describeJobs } from './describe'
import { describeDeletions, describeProof, describeRun } from './describe-findings'
import { type GlobalOptions, note, print } from './output'

interface Subject extends ChangeDetail {
  repository: Repository
  entry: ChangeEntry
}

type Printed = [value: unknown, text: string]

function documentPart({ entry }: Subject, name: DocumentName): Printed {
  const document = readDocument(entry.folder, name)
  return [document, document?.text.trimEnd() ?? '']
}

function acceptance({ entry, reviews }: Subject): Printed {
  const items = readDocuments(entry.folder).acceptance.map((item) => ({
    ...item,
    judgements: judgementsOf(item, reviews),
  }))
  const lines = items.flatMap(({ id, text, done, judgements }) => [
    `[${done ? 'x' : ' '}] ${id} ${text}`,
    ...judgements.map(({ cycle, met, evidence }) => `    Review ${cycle}, ${met ? 'met' : 'not met'}: ${evidence}`),
  ])
  return [items, lines.join('\n')]
}

function findings({ reviews }: Subject): Printed {
  const cycles = reviews.map((review, index) => ({
    ...review,
    findings: review.findings.map((finding) => ({ ...finding, fate: fateOf(finding, review, reviews[index + 1]) })),
  }))
  const lines = cycles.flatMap((cycle, index) => [
    `Review ${index + 1}: ${cycle.verdict === 'pass' ? 'passed' : 'failed'}`,
    ...cycle.findings.flatMap((each) => {
      const after = recheckOf(each, reviews[index + 1])
      return [
        `  ${each.severity}, ${FATE_NAMES[each.fate]}  ${placeOf(each)}  ${each.issue}`,
        ...[...describeProof(each), ...(after ? describeRun(after) : [])].map((line) => `    ${line}`),
      ]
    }),
    ...faultsOf({ ...cycle, findings: [] }).map(({ text }) => `  ${text}`),
    ...describeDeletions(cycle).map((line) => `  ${line}`),
  ])
  return [cycles, lines.join('\n')]
}

async function memory({ repository, entry }: Subject): Promise<Printed> {
  const changes = await memoryChangedBy(repository, entry)
  const lines = changes.files.flatMap(({ kind, path, hunks }) => [
    `${kind} ${path}`,
    ...hunks.flat().map(({ mark, text }) => `  ${mark} ${text}`),
  ])
  return [changes, lines.join('\n')]
}

const PARTS = {
  intake: (subject) => documentPart(subject, 'intake'),
  plan: (subject) => documentPart(subject, 'plan'),
  acceptance,
  findings,
  timeline: ({ jobs }) => [jobs, jobs.length > 0 ? describeJobs(jobs) : ''],
  memory,
} satisfies Record<string, (subject: Subject) => Printed | Promise<Printed>>

export async function read(change: string, options: GlobalOptions, all: string[]): Promise<number> {
  const part = all[1] as keyof typeof PARTS
  const repository = await Repository.open(options.repo ?? '.', process.env)
  const entry = await findChange(repository, change)
  const detail = readDetail(repository, entry)
  if (detail.card.problem) note(detail.card.problem)
  const [value, text] = await PARTS[part]({ ...detail, repository, entry })
  print(options.json, value, () => text || `${entry.name} has no ${part} yet.`)
  return EXIT_CODES.done
}
