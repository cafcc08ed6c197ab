// The two ways in which a tracked change begins: from an issue, or from a sentence whose plan is to become one.
import type { Decision } from '../../../contract/change'
import { UsageError } from '../../../contract/errors'
import type { PlanMode } from '../../../contract/plan-words'
import type { IssueStart } from '../../../contract/plans'
import { isSettled } from '../../../contract/stages'
import type { Started, StartOptions } from '../../../contract/start'
import type { ChangeEntry } from '../../changes/catalog'
import { moveStage } from '../../changes/status-writer'
import { checkMayOpenIssues, hiddenId, type Issue, listIssueComments } from '../../github/issues'
import { takesAnswer } from '../../pipeline/decisions'
import { NO_ISSUE } from '../../pipeline/rounds-rules'
import { isPlanText } from '../../plans/body/parse'
import { changesByIssue } from '../../plans/changes'
import type { Reach } from '../../plans/reach'
import { tieIn } from '../../plans/records/tie'
import { claimIssue, takeOverComment } from '../../plans/start/claim'
import { keepIssueText } from '../../plans/start/issue-text'
import { nameForIssue } from '../../plans/start/name'
import { reachForTracking, readStartable, sortComments } from '../../plans/start/preflight'
import { holdsUsablePlan, planComment, startingPoint } from '../../plans/start/starting-point'
import { type ChangeRecord, openChangeRecord, readableRecord, readableRecords } from '../../store/change-record'
import { type Tracking, unpublished } from '../../store/tracking'
import { resumeChange } from '../continue'
import type { Prepared, Starter } from '../starter'
import { runningError } from '../workshop'

async function prepareTracked(starter: Starter, options: StartOptions): Promise<{ prepared: Prepared; reach: Reach }> {
  if (options.lane === 'rounds') throw new UsageError(`${NO_ISSUE} Leave out --rounds, or the issue.`)
  if (options.wait?.kind === 'on') {
    throw new UsageError(
      'A change that is tracked as an issue cannot be stacked, since only a pull request into the default branch closes the issue. ' +
        'Have it start after the other change has merged: --after.',
    )
  }
  const prepared = await starter.prepare(options)
  return { prepared, reach: await reachForTracking(starter.repository, prepared.base) }
}

/** For a change whose issue is made once it has a plan. */
export async function prepareToPublish(
  starter: Starter,
  options: StartOptions,
  mode: PlanMode,
): Promise<{ prepared: Prepared; tracked: Tracking }> {
  const { prepared, reach } = await prepareTracked(starter, options)
  await checkMayOpenIssues(reach.github)
  return { prepared, tracked: unpublished(reach.fullName, mode) }
}

export async function startFromIssue(starter: Starter, input: IssueStart): Promise<Started> {
  const { places } = starter.repository
  const { prepared, reach } = await prepareTracked(starter, input)
  const issue = await readStartable(reach, input.issue)
  const { heard, leftOut } = await sortComments(reach, await listIssueComments(reach.github, issue.number))

  // A run that was cut off while it published has made the issue, and does not know its number yet.
  const hasOpened = ({ tracked }: ChangeRecord): boolean =>
    Boolean(tracked?.opening && issue.author === reach.login && issue.body.includes(hiddenId(tracked.opening.id)))
  const recorded = (): string | undefined =>
    (changesByIssue(places, reach).get(issue.number) ?? readableRecords(places).find(hasOpened))?.name
  const tracked = recorded() ? null : startingPoint(issue, heard, reach.fullName, input.mode)
  if (tracked?.mode === 'plan-and-implement') await prepared.checkShip()
  if (tracked) await claimIssue(reach, issue)
  const plan = tracked && planComment(issue, heard)
  if (plan) await takeOverComment(reach, issue.number, plan)
  const hasNews = keepIssueText(places, reach.fullName, {
    issue,
    body: holdsUsablePlan(issue.body) ? null : issue.body,
    // The jobs get the plan and its reviews from Slipway, which has checked them.
    comments: heard.filter(({ body }) => !isPlanText(body) && !tieIn(body)),
    leftOut,
  })

  // Nothing is awaited between this look and the new record, so two starts at one moment cannot both find none.
  const made = recorded()
  if (made) {
    const entry = await starter.board.findOpen(made)
    const decision = takeInWords(starter, entry, input.guidance, hasNews)
    return {
      ...(await resumeChange(starter, entry, prepared.until, { ...input, decision })),
      resumed: `#${issue.number}`,
    }
  }
  if (!tracked) throw new Error(`The change of #${issue.number} was removed just now. Try again.`)
  return prepared.create({
    name: nameIn(starter, prepared, issue),
    sentence: `Resolve issue #${issue.number} of ${reach.fullName}`,
    tracked,
    guidance: input.guidance ? [{ asked: '', said: input.guidance }] : [],
  })
}

/** A checkout that is on the linked branch shows the change's own folder. One that has shipped is an earlier change's. */
function nameIn({ repository, board }: Starter, prepared: Prepared, issue: Issue): string {
  const name = nameForIssue(issue, [])
  const listed = prepared.listed.find((entry) => entry.name === name && !entry.archived)
  const isOwn = listed && !readableRecord(repository.places, name) && !isSettled(board.card(listed).progress.ship)
  return isOwn ? name : nameForIssue(issue, prepared.taken())
}

/** What has been said since the last start, by the person or on the issue. It answers any question that waits. */
function takeInWords(
  { repository, board }: Starter,
  entry: ChangeEntry,
  said: string | undefined,
  hasIssueChanged: boolean,
): Decision | undefined {
  const record = openChangeRecord(repository.places, entry.name)
  if (!record) return undefined
  const { guidance, need } = record.data
  // A script may pass the same words every time.
  if (said && !guidance.some((each) => each.said === said)) {
    if (board.workshop.isRunning(entry.name)) throw runningError(entry.name)
    if (takesAnswer(need)) return { kind: 'answer', text: said }
    record.set({ guidance: [...guidance, { asked: '', said }] })
  }
  if (hasIssueChanged && need?.kind === 'questions' && board.card(entry).progress.intake === 'ready')
    moveStage(entry.folder, 'reset', 'intake', 'the issue has changed')
  return undefined
}
