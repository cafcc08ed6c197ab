// A change's deep review. Each question has one kept review, which any later run takes up again.
import { messageOf, NeedsPerson, Quitting } from '../../../contract/errors'
import type { KeptFinding, KeptReview, RuledReview } from '../../../contract/kept-review'
import type { Review } from '../../../contract/review'
import { shortReview } from '../../../contract/ruling-words'
import { oneLine } from '../../../contract/words'
import { readPlan, termsOf } from '../../changes/plan'
import type { Repository } from '../../git/repository'
import { privateCommit } from '../../git/trees'
import type { Snapshot } from '../../git/worktree'
import { narrowTo } from '../../review/carry'
import { filesOfCommit } from '../../review/deep/commit-files'
import { examine } from '../../review/deep/examine'
import { newReview } from '../../review/deep/new-review'
import { holdPin } from '../../review/deep/pins'
import { chooseReviewer } from '../../review/deep/profiles'
import { lookForWaste, type Waste } from '../../review/deep/waste'
import { takeInventory } from '../../review/inventory'
import { recallDismissals } from '../../review/kept/dismissals'
import { keptIfThere, liveMustFixes } from '../../review/kept/pass'
import { keepReview, openReview, readRuled, type ReviewFile, reviewIds } from '../../review/kept/store'
import type { ReviewBrief } from '../../review/review'
import { freezeRules } from '../../review/rules/freeze'
import { faultsOf } from '../../review/verdict'
import { outcomesOf, runVerify, treeToReview } from '../../review/verify'
import type { Settings } from '../../settings/settings'
import { digestOf } from '../../store/files'
import { spentBudgetIn } from '../../workers/budgets'
import type { ChangeRun } from '../change-run'
import { requireOwnDismissals } from '../dismissal-watch'
import { requireSettled } from '../unsettled'
import { asRuled } from './deep-verdict'

export async function reviewDeeply(
  run: ChangeRun,
  brief: ReviewBrief,
  why: string,
): Promise<{ review: Review; snapshot: Snapshot }> {
  const { repository, record, worktree, pane } = run
  const { verify, snapshot } = brief.verified ?? (await runVerify(run))
  const tree = await treeToReview(run, snapshot)
  const whole = await takeInventory(repository.git, worktree.base, tree)
  const { files, only } = narrowTo(whole, await brief.only?.(snapshot))
  const { acceptance, conformance, earlier, overrule = (review) => review } = brief

  // As at standard depth, the cycle is left out: asking again about the same files would be a second roll of the dice.
  const id = idOf([
    [run.work, worktree.base, tree, termsOf(readPlan(run.changeFolder)), only],
    [brief.context, acceptance, conformance, outcomesOf(verify)],
    [record.data.reviewResets, record.data.jobs.filter(({ undone }) => undone).length],
  ])
  const held = record.data.deepReview?.id === id ? null : await heldOver(run, tree)
  if (held) {
    requireSettled(held)
    pane.say(
      `A must-fix of deep review ${shortReview(held.id)} is still in the code, so no new review is paid for yet.`,
      'bad',
    )
    return { review: overrule({ ...asRuled({ ...held, verify }, earlier, why), snapshot: snapshot.commit }), snapshot }
  }
  const file = await takeUp(run, id, tree, why)
  pane.say(`Deep review ${shortReview(id)}. ${why}`)

  let waste: Waste | null = null
  try {
    // Waste is a question about the whole change.
    if (!only) waste = await lookForWaste(run, file, brief, { snapshot, tree, files })
    const context = { ...brief.context, uncovered: conformance?.uncovered }
    if (file.data.state === 'examined') pane.say('Nothing has changed since these files were examined, so that stands.')
    else await examine(run, file, { ...brief, context, only, verify, claims: waste?.claims })
  } catch (error) {
    if (file.data.state !== 'examined') file.set(stopOf(run, error))
    throw error
  }

  recallDismissals(repository.places, file)
  const kept = readRuled(repository.places, id)
  requireSettled(kept)
  requireOwnDismissals(run, kept)
  const judged = asRuled(kept, earlier, why)
  for (const note of judged.deep?.notes ?? []) pane.say(note, 'warning')
  const discarded = [...judged.discarded, ...(waste?.discarded ?? [])]
  const review = { ...judged, verify, discarded, parsimony: waste?.parsimony, deletions: waste?.deletions }
  if (review.verdict !== kept.verdict)
    pane.say(`With your decisions, the review ${review.verdict === 'pass' ? 'passes' : 'fails'}.`)
  const final = overrule({ ...review, snapshot: snapshot.commit })
  if (final.verdict !== review.verdict) {
    for (const { text } of faultsOf(final)) pane.say(text, 'bad')
    pane.say(`With what Slipway checked itself, the review ${final.verdict === 'pass' ? 'passes' : 'fails'}.`)
  }
  return { review: final, snapshot }
}

/**
 * The last review, if the change has moved on while a must-fix of it waited for a person, or after a person took its
 * dismissal back. A new review might not raise it, so it stands for as long as its lines do.
 */
async function heldOver({ repository, record, signal }: ChangeRun, tree: string): Promise<RuledReview | null> {
  const last = keptIfThere(repository.places, record.data.deepReview?.id)
  if (!last) return null
  const given = record.data.reviews.findLast(({ deep }) => deep?.review === last.id)
  const owed = liveMustFixes(last).filter((finding) =>
    given
      ? !given.findings.some((each) => each.id === finding.id)
      : finding.status === 'open-question' || finding.id in last.rulings,
  )
  if (owed.length === 0) return null
  const files = await filesOfCommit(repository.git, tree, signal)
  const findings: KeptFinding[] = []
  for (const finding of last.findings) {
    const text = finding.side === 'new' ? await files.read(finding.path) : finding.quote
    if (oneLine(text ?? '').includes(oneLine(finding.quote))) findings.push(finding)
  }
  return owed.some((finding) => findings.includes(finding)) ? { ...last, findings } : null
}

/** For a change that nothing asks to have reviewed deeply any more. A standard review would drop what is held over. */
export async function whyStillDeep(run: ChangeRun, snapshot: Snapshot): Promise<string | null> {
  const held = await heldOver(run, await treeToReview(run, snapshot))
  return held && 'A must-fix of its last deep review is still in the code.'
}

/** In the form that every review's id has. */
function idOf(question: unknown): string {
  const digits = digestOf(['first', question]).slice(0, 16) + digestOf(['second', question]).slice(0, 16)
  return digits.replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-')
}

async function takeUp(run: ChangeRun, id: string, tree: string, why: string): Promise<ReviewFile> {
  const { repository, record } = run
  const { places } = repository
  const kept = reviewIds(places)
  const last = record.data.deepReview?.id
  const overtaken = last && last !== id && kept.includes(last) ? openReview(places, last) : null
  if (overtaken && overtaken.data.state !== 'examined')
    overtaken.set({ state: 'cancelled', error: 'The change moved on before it ended, and has a newer review.' })

  const file = kept.includes(id) ? openReview(places, id) : keepReview(places, await begin(run, id, tree))
  if (file.data.state !== 'examined') file.set({ state: 'running', error: null })
  record.set({ deepReview: { id, why } })
  return file
}

/** Throws where no deep review could begin, which is worth knowing before any code is paid for. */
export const termsFor = (
  repository: Repository,
  settings: Settings,
): Pick<KeptReview, 'rules' | 'reviewer' | 'notes'> => ({
  rules: freezeRules(repository, {}),
  ...chooseReviewer(settings, repository.env),
})

async function begin(
  { repository, record, settings, worktree, work }: ChangeRun,
  id: string,
  tree: string,
): Promise<KeptReview> {
  const terms = termsFor(repository, settings)
  const { branch, defaultBranch, sentence } = record.data
  const head = await privateCommit(repository.git, tree, [worktree.base], 'Snapshot: deep review')
  const pin = { repo: null, branch, into: defaultBranch, head, base: worktree.base }
  await holdPin(repository, id, pin)
  const origin = { kind: 'change', change: work } as const
  // The change's own budgets hold its jobs.
  return newReview({ id, origin, pins: [pin], description: sentence ?? '', budget: {}, ...terms })
}

function stopOf({ signal }: ChangeRun, error: unknown): Pick<KeptReview, 'state' | 'error'> {
  const stopped = (state: KeptReview['state'], cause: string): Pick<KeptReview, 'state' | 'error'> => ({
    state,
    error: `${cause}\nContinue its change to go on from there.`,
  })
  if (signal.reason instanceof Quitting) return stopped('interrupted', 'Slipway was closed while it ran.')
  if (signal.aborted) return stopped('cancelled', 'Its change was stopped.')
  if (!(error instanceof NeedsPerson)) return stopped('failed', messageOf(error))
  return stopped(spentBudgetIn(error) ? 'over-budget' : 'interrupted', error.need.message)
}
