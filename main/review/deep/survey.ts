// S1 and S2: which files deserve the first look, and what each is for. Neither raises a finding.
import type { z } from 'zod'
import { append } from '../../../contract/append'
import { count, oneLine } from '../../../contract/words'
import { type ChangedFile, type Unit, unitsOf } from '../inventory'
import { isBlank } from '../ledger'
import { ComprehensionAnswer, RiskAnswer } from './answers'
import { type ClaimedReads, outsideCheckout } from './claimed-reads'
import { type Inquiry, pursue } from './inquiry'
import { accountForFiles } from './ledger'
import { unchecked } from './notes'
import { pack } from './pack'
import { briefing, diffOf, filesOf, outlineOf, packByFile, pathsOf } from './packets'
import { tokensIn } from './tokens'

const SUMMARY_CHARS = 600

/** Each file's risk tags. */
export type Risks = Map<string, string[]>

export async function rateRisk(inquiry: Inquiry): Promise<Risks> {
  const risks: Risks = new Map()
  const batches = pack(inquiry.material.files, ({ path }) => tokensIn(path), inquiry.review.reviewer)
  const unrated: ChangedFile[][] = []
  inquiry.expect(batches.length)
  for (const batch of batches) {
    const missing = await pursue(inquiry, batch, {
      isRequired: false,
      request: (files) => ({
        stage: 'risk',
        doing: `Rating the risk of ${count(files.length, 'file')}`,
        packet: { ...briefing(inquiry), changedFiles: files.map(outlineOf) },
        attachments: inquiry.attachments,
        answer: RiskAnswer,
      }),
      read: (answer: z.infer<typeof RiskAnswer>, files) => accountForFiles(inquiry, files, answer.files, ['reason']),
      take({ entries }) {
        for (const { path, riskTags } of entries)
          risks.set(path, [...new Set([...(risks.get(path) ?? []), ...riskTags])])
      },
    })
    unrated.push(missing ?? [])
  }
  inquiry.notes.push(...unchecked(pathsOf(unrated.flat()), 'file', 'Not rated for risk, and so read last'))
  return risks
}

/** The most tags first, and otherwise as git lists them. */
export const inRiskOrder = (files: ChangedFile[], risks: Risks): ChangedFile[] =>
  files.toSorted((a, b) => (risks.get(b.path)?.length ?? -1) - (risks.get(a.path)?.length ?? -1))

export interface Uncertainty {
  id: string
  path: string
  question: string
}

/** What later requests get of S1 and S2, in place of a conversation that grows. */
export interface Carried {
  risks: Risks
  summaries: Map<string, string>
  uncertainties: Map<string, Uncertainty[]>
}

export const summariesOf = ({ risks, summaries }: Carried, units: Unit[]): object[] =>
  pathsOf(units).map((path) => ({ path, riskTags: risks.get(path) ?? [], summary: summaries.get(path) ?? '' }))

export async function comprehend(inquiry: Inquiry, risks: Risks, claimed: ClaimedReads): Promise<Carried> {
  const carried: Carried = { risks, summaries: new Map(), uncertainties: new Map() }
  const batches = packByFile(inquiry, unitsOf(inquiry.material.files))
  const unread: Unit[][] = []
  let asked = 0
  inquiry.expect(batches.length)
  for (const batch of batches) {
    const missing = await pursue(inquiry, batch, {
      isRequired: false,
      request: (units) => ({
        stage: 'comprehension',
        doing: `Reading ${count(pathsOf(units).length, 'file')}`,
        packet: { ...briefing(inquiry), changedFiles: filesOf(inquiry, units).map(outlineOf) },
        attachments: { ...inquiry.attachments, 'changes.diff': diffOf(inquiry, units) },
        answer: ComprehensionAnswer,
      }),
      read(answer: z.infer<typeof ComprehensionAnswer>, units) {
        const account = accountForFiles(inquiry, units, answer.files, ['summary'])
        const named = account.entries.flatMap(({ chainFilesRead }) => chainFilesRead)
        return { ...account, flaws: [...account.flaws, ...outsideCheckout(inquiry, named)] }
      },
      take({ entries }, reads) {
        claimed.add(
          entries.flatMap(({ chainFilesRead }) => chainFilesRead),
          reads,
        )
        for (const { path, summary, uncertainties } of entries) {
          // A file that spans requests has a summary from each.
          carried.summaries.set(path, oneLine(`${carried.summaries.get(path) ?? ''} ${summary}`, SUMMARY_CHARS))
          const questions = uncertainties
            .filter((question) => !isBlank(question))
            .map((question) => ({ id: `U${++asked}`, path, question: oneLine(question, SUMMARY_CHARS) }))
          const ofFile = carried.uncertainties.get(path) ?? []
          append(ofFile, questions)
          carried.uncertainties.set(path, ofFile)
        }
      },
    })
    unread.push(missing ?? [])
  }
  inquiry.notes.push(
    ...unchecked(pathsOf(unread.flat()), 'file', 'Left out of the first reading, and so examined without a summary'),
  )
  return carried
}
