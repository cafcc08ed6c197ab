import { isIntakeConfirmation, isMicro, isPlanApproval } from '../../contract/approvals'
import { isRepairingMerge, shippedStepOf } from '../../contract/attention'
import type { Card, JobSummary } from '../../contract/change'
import { commandEndingOf, judgementOf, rowResultsOf, spelledOut, undeclaredOf } from '../../contract/enforcement-words'
import { isStop } from '../../contract/errors'
import { describeImpact } from '../../contract/impact-words'
import type { ApprovalItem, Need } from '../../contract/need'
import type { TrackedIssue } from '../../contract/plan-issue'
import { implementAdvice } from '../../contract/plan-words'
import type { Review } from '../../contract/review'
import { depthOf, NO_VERIFY, parsimonyPassOf, placeOf, scopeOf } from '../../contract/review-words'
import { shortReview } from '../../contract/ruling-words'
import { lastOpenStage } from '../../contract/stage-rules'
import { isSettled, STAGES, type State } from '../../contract/stages'
import { describeWatch } from '../../contract/watch-rules'
import { amountOf, count, listSome, oneLine, shellWord } from '../../contract/words'
import { idOf } from '../changes/names'
import { faultsOf } from '../review/verdict'
import { describeDeletions, describeProof } from './describe-findings'
import { describePlanVerdict, planStopChoices } from './describe-plan-review'
import { describeTally, roundsStopChoices } from './describe-rounds'
import { indent, quoted } from './layout'
import { describeTrust } from './output'

const MARKS: Record<State, string> = { done: '✓', active: '●', ready: '◐', failed: '✗', skipped: '–', pending: '·' }

const putAwayAs = ({ abandoned }: Card): string => (abandoned ? 'abandoned' : 'archived')

const issueWords = ({ number, phase, mode }: TrackedIssue): string =>
  [number === null ? 'not published yet' : `#${number}`, phase, mode].filter(Boolean).join(', ')

export function describeChange(card: Card): string {
  const { tasks, acceptance, stackedOn } = card
  const facts: [string, string | null | false][] = [
    [
      'Stages',
      (!card.problem || card.isWorktreeLost) &&
        STAGES.map((stage) => `${MARKS[card.progress[stage]]} ${stage}`).join('  '),
    ],
    ['Confidence', card.confidence > 0 && card.confidence.toFixed(1)],
    ['Plan', tasks.total > 0 && `${tasks.done}/${tasks.total} tasks, ${acceptance.done}/${acceptance.total} accepted`],
    ['Plan review', card.planReview && describePlanVerdict(card.planReview)],
    ['Impact', card.impact && describeImpact(card.impact)],
    ['Lane', card.lane],
    ['Rounds', card.rounds && `${describeTally(card.rounds)}. More: slipway rounds ${shellWord(card.id)}`],
    [
      'Spent',
      [card.tokens > 0 && amountOf('tokens', card.tokens), card.costUsd > 0 && amountOf('usd', card.costUsd)]
        .filter(Boolean)
        .join(', '),
    ],
    ['Stacked on', stackedOn && `${stackedOn.change}${stackedOn.isBehind ? ', which has newer commits' : ''}`],
    ...card.overlaps.map(({ change, files }): [string, string] => ['Overlaps', `${change} in ${listSome(files)}`]),
    ['Adopted from', card.adopted && card.branch],
    ['Issue', card.planIssue && [issueWords(card.planIssue), card.planIssue.url].filter(Boolean).join('  ')],
    ['Linked branch', card.planIssue?.linkedBranch ?? null],
    ['Tickets', card.issues.join(', ')],
    ['Worktree', card.worktree],
    ...card.prs.map((url): [string, string] => ['Pull request', url]),
    ['Watch', !card.archived && describeWatch(card)],
  ]
  return [
    `${card.title} (${card.type}${card.archived ? `, ${putAwayAs(card)}` : ''}${card.active ? ', active' : ''})`,
    card.name,
    ...facts.flatMap(([label, value]) => (value ? [`  ${label.padEnd(14)}${value}`] : [])),
    ...(card.unreviewed ? [`\n${card.unreviewed}`] : []),
    ...[...card.notices, ...(card.watch?.left ?? [])].map((notice) => `\nNote: ${notice}`),
    ...whatNext(card),
    ...(card.watch?.repairing.length && (card.needs ?? card.error)
      ? [`\nOr add --decline, to leave ${listSome(card.watch.repairing)} unfixed.`]
      : []),
    ...(isRepairingMerge(card) && !card.running ? ['\nOr add --decline, to call the repair off.'] : []),
  ].join('\n')
}

function whatNext(card: Card): string[] {
  const name = shellWord(card.name)
  const resume = `slipway continue ${name} --until ${lastOpenStage(card.progress)}`
  if (card.problem) return [`\nProblem: ${card.problem}`, ...(card.isWorktreeLost ? [indent(resume)] : [])]
  if (card.archived) return [`\nTo bring it back: slipway restore ${name}`]
  if (card.waitsFor && !card.running && !card.error && (card.needs ?? card.waiting)) {
    const again = `slipway continue ${name}`
    const ways = [`${again}  # looks again, as an open window does`, `${again} --now  # starts without it`]
    return [`\n${card.needs ?? card.waiting}`, ...ways.map(indent)]
  }
  if (card.waiting) return [`\n${card.waiting}`]
  if (card.running && !card.need) return ['\nIt is running now.']
  if (card.error && isStop(card.error)) return [`\n${card.error}`, `\nTo go on: ${resume}`]
  if (card.error) return [`\nFailed: ${card.error}`, `\nTo try again: ${resume}`]
  if (card.need) {
    const more = [
      ...(card.need.kind === 'questions' ? [`slipway clarify ${name}`] : []),
      ...(card.need.kind === 'rework' && card.progress.review === 'failed'
        ? [`${resume} --review-again  # if the fault was not in the code, as with a flaky test`]
        : []),
      ...(isMicro(card.need) ? [`slipway abandon ${name}`] : []),
    ]
    return [`\nNeeds you: ${card.need.message}`, ...[...choices(card.need, card.name, resume), ...more].map(indent)]
  }
  if (card.planIssue?.isResting)
    return [`\nIt is plan-only, so it ends here. ${implementAdvice(card.planIssue.number)}`]
  if (card.compareUrl) {
    const later = `Or, once there is a GitHub token: slipway continue ${name} --open-pr`
    return [`\nOpen its pull request: ${card.compareUrl}`, later]
  }
  if (card.pull?.state === 'closed')
    return [`\nIts pull request is closed. To open a new one: slipway continue ${name} --open-pr`]
  const step = shippedStepOf(card)
  if (step && card.mergeConflicts) {
    const byHand = `Or run "git merge ${shellWord(card.branch ?? card.name)}", settle it, and then: slipway merge ${name}`
    return [`\n${step.text}. To repair it: slipway continue ${name} --repair`, byHand]
  }
  if (card.mergeInto && isSettled(card.progress.ship) && !isRepairingMerge(card))
    return [`\nTo merge it into ${card.mergeInto}: slipway merge ${name}`]
  if (card.pull?.state === 'merged') return [`\n#${card.pull.number} is merged. To archive it: slipway archive ${name}`]
  if (card.merged) return [`\nIt is merged. To archive it: slipway archive ${name}`]
  const shipped = step ? [`\n${step.text}. More: slipway pr ${name}`, ...nextOnPull(card)] : []
  return card.finished ? shipped : [...shipped, `\nTo go on: ${resume}`]
}

/** The command for the move on its pull request that is the person's to make. */
export function nextOnPull(card: Card): string[] {
  const { name, pull, watch, need } = card
  if (!pull || !watch || card.running) return []
  if (watch.untried.length > 0) return [`To repair it now: slipway pr ${shellWord(name)} --repair`]
  if (need || shippedStepOf(card)?.turn !== 'go') return []
  return pull.draft
    ? [`To mark it ready: slipway pr ${shellWord(name)} --ready`]
    : [`To merge it: slipway merge ${shellWord(name)}`]
}

/** Someone else's words are quoted, so that none can pass for a line of Slipway's. */
const describeItem = ({ label, about }: ApprovalItem): string =>
  about ? `- ${about}\n${quoted(label.trimEnd())}` : `- ${label}`

function choices(need: Need, change: string, resume: string): string[] {
  const name = shellWord(change)
  switch (need.kind) {
    case 'trust':
      return [describeTrust(need.request), `${resume} --trust`]
    case 'questions':
      return [
        ...need.questions.map((question, index) => `${index + 1}. ${question}`),
        ...need.assumptions.map((assumption) => `It would assume: ${assumption}`),
        '',
        `${resume} --answer "…"`,
        `${resume} --force`,
      ]
    case 'blocked':
      if (need.rounds) return roundsStopChoices(need.rounds, resume)
      return need.planReview ? planStopChoices(need.planReview, resume) : [`${resume} --answer "…"`]
    case 'rework':
      return [
        `${resume} --rework fix-code`,
        'The other choices are revise-plan and revise-requirements. --note adds your advice, and --light or --full a lane.',
        'Or fix it in the worktree yourself, and continue.',
      ]
    case 'approval': {
      const isDocument = isPlanApproval(need) || isIntakeConfirmation(need)
      return [
        ...need.items.map((item) => (isDocument ? `\n${item.label.trimEnd()}` : describeItem(item))),
        '',
        `${resume} --approve${need.yes ? `  # ${need.yes}` : ''}`,
        ...(isDocument
          ? [
              `${resume} --answer "…"  # sends it back`,
              `slipway edit ${name} ${isPlanApproval(need) ? 'plan' : 'intake'}`,
            ]
          : []),
        ...(need.canDecline ? [`${resume} --decline${need.no ? `  # ${need.no}` : ''}`] : []),
        ...(need.items.length > 1 && need.items[0]?.about
          ? ['To decide on some alone, add --only and their names.']
          : []),
      ]
    }
    case 'unsettled':
      return [
        ...need.findings.map(({ id, place, issue, note }) =>
          describeItem({ key: id, about: `${id}  ${place}`, label: `${issue}\nWhy it is open: ${note}` }),
        ),
        '',
        `${resume} --confirm`,
        `${resume} --dismiss "why it is no fault"`,
        ...(need.findings.length > 1 ? ['To decide on some alone, add --only and their ids.'] : []),
        `slipway reviews show ${shortReview(need.review)}`,
      ]
    case 'worker':
      return [need.screen, '', `"slipway attach ${name}" joins its terminal, and "slipway stop ${name}" ends it.`]
    case 'attention':
      return [resume]
  }
}

export function describeReview(review: Review, notRun: string[] = []): string {
  const { verdict, findings, discarded, coverage, acceptance, verify } = review
  const outcome = verdict === 'pass' ? 'passed' : `failed on ${count(faultsOf(review).length, 'point')}`
  return [
    `Review ${outcome}, with ${coverage.accounted} of ${count(coverage.total, 'hunk')} accounted for.`,
    ...depthOf(review),
    ...(review.deep ? [`All of it: slipway reviews show ${shortReview(review.deep.review)}`] : []),
    ...(review.only ? [scopeOf(review)] : []),
    ...(verify.length === 0 && notRun.length === 0 ? [NO_VERIFY] : notRun),
    ...parsimonyPassOf(review),
    ...undeclaredOf(review),
    ...rowResultsOf(review).map(
      (row) =>
        `${spelledOut(row.id)}  ${spelledOut(row.result.command)}: ${commandEndingOf(row.result)}, ${judgementOf(row)}`,
    ),
    ...findings.flatMap((finding) => [
      `\n${finding.severity}  ${placeOf(finding)}\n${indent(finding.issue)}`,
      ...(finding.quote ? [quoted(finding.quote)] : []),
      ...describeProof(finding).map(indent),
    ]),
    ...(review.rechecked ?? [])
      .filter(
        ({ id, reproduction }) => reproduction?.state === 'inconclusive' || !findings.some((each) => each.id === id),
      )
      .flatMap((finding) => [
        `\nearlier  ${placeOf(finding)}`,
        ...[finding.issue, ...describeProof(finding)].map(indent),
      ]),
    ...acceptance
      .filter(({ met }) => !met)
      .map(({ id, text, evidence }) => `\nnot met  ${id} ${text}\n${indent(evidence)}`),
    ...verify.filter(({ passed }) => !passed).map(({ command, output }) => `\nfailed  ${command}\n${indent(output)}`),
    ...discarded.map((finding) => `\ndiscarded  ${placeOf(finding)}  ${finding.reason}\n${indent(finding.issue)}`),
    ...(review.deletions ? ['', ...describeDeletions(review)] : []),
  ].join('\n')
}

function pullStepOf(card: Card): string {
  const step = card.merged ? null : shippedStepOf(card)
  return step ? `  (${step.text})` : ''
}

const overlapsOf = ({ overlaps }: Card): string =>
  overlaps.length > 0 ? `  (overlaps ${listSome(overlaps.map(({ change }) => idOf(change)))})` : ''

export function describeList(cards: Card[]): string {
  if (cards.length === 0) return 'No changes. Start one with: slipway run "what it should do"'
  const standing = (card: Card): string => {
    if (card.problem) return card.isWorktreeLost ? 'missing' : 'damaged'
    if (card.archived) return putAwayAs(card)
    if (card.need) return 'needs you'
    if (card.waiting) return 'waiting'
    if (card.running) return 'running'
    if (card.error) return isStop(card.error) ? 'stopped' : 'error'
    return card.merged ? 'merged' : card.finished ? 'finished' : 'paused'
  }
  return cards
    .map((card) =>
      [
        card.id.padEnd(4),
        card.stage.padEnd(9),
        standing(card).padEnd(9),
        oneLine(card.title, 70) +
          (card.planIssue ? `  (${issueWords(card.planIssue)})` : '') +
          (card.rounds ? `  (${describeTally(card.rounds)})` : '') +
          pullStepOf(card) +
          (card.active ? '  (active)' : '') +
          overlapsOf(card),
      ].join('  '),
    )
    .join('\n')
}

/** With `saysWhy`, each line names the settings that chose its agent. */
export function describeJobs(jobs: JobSummary[], { saysWhy = true } = {}): string {
  const width = Math.max(8, ...jobs.map(({ name }) => name.length))
  const lines = jobs.map(
    ({ name, agent, model, effort, state, outcome, seconds, costUsd, undone, why, stopped }, index) => {
      const ranOn = [agent, model, effort].filter(Boolean).join(', ')
      const facts = [
        stopped ? 'stopped' : state === 'done' ? outcome : state,
        undone && 'undone',
        `${seconds}s`,
        costUsd > 0 && amountOf('usd', costUsd),
      ]
      return `${String(index + 1).padStart(3)}  ${name.padEnd(width)} ${facts.filter(Boolean).join(', ')}, on ${ranOn}${saysWhy ? `. ${why}` : ''}`
    },
  )
  return ['Jobs ("slipway log CHANGE --job N" prints one)', ...lines].join('\n')
}
