import type { RepairAction } from '../../../contract/stages'
import { count } from '../../../contract/words'
import { parsePlan, planProblems, readPlan, withTicks, writePlan } from '../../changes/plan'
import { qualityKnobs } from '../../settings/project-rules'
import { withoutAnswersOf } from '../../store/job-record'
import { AuthorAnswer, runAuthorJob, unfinished } from '../author'
import type { ChangeRun } from '../change-run'
import type { PlanFormat } from '../extensions'
import { settleLane } from '../lanes'
import { openPlanReview } from '../plan-review/loop'
import { acceptanceCategories, addOwedCategories, categoryProblems } from './conformance'
import { reworkBrief } from './rework'

/** What differs between a plan in `plan.md` and one that is for an issue. */
function ownFormat(run: ChangeRun): PlanFormat {
  const { changeFolder, record } = run
  return {
    attempt: null,
    packet: {},
    problems: (isLastRound) => [...planProblems(readPlan(changeFolder)), ...(isLastRound ? [] : categoryProblems(run))],
    settle() {
      addOwedCategories(run)
      // Only a review ticks acceptance, and no task of a first plan is done yet, whatever its writer ticked.
      const hasBegun = record.data.jobs.some(({ name, undone }) => name === 'apply' && !undone)
      const keepsTicks = record.data.repair || (hasBegun && openPlanReview(record.data))
      const { markdown, tasks, acceptance } = readPlan(changeFolder) ?? parsePlan('')
      writePlan(
        changeFolder,
        withTicks(markdown, [...acceptance, ...(keepsTicks ? [] : tasks)], () => false),
      )
    },
  }
}

export async function plan(run: ChangeRun): Promise<void> {
  const { changeFolder, record, pane } = run
  // A revision does not choose the lane: the plan that it revises did.
  if (record.data.repair) settleLane(run)
  const { repair, author, lane, tracked } = record.data
  const format = tracked ? (await run.extensions.issues()).planFormat(run, tracked) : ownFormat(run)
  const reviewed = openPlanReview(record.data)
  // A plan that a stopped job left half written must not be taken for a finished one.
  record.set({ planOwed: true })
  const { conversation } = await runAuthorJob(run, {
    name: 'plan',
    skill: format.skill,
    role: 'doing',
    doing: reviewed ? 'Repairing the plan' : doingFor(repair),
    attempt: reviewed ? [format.attempt, reviewed.round] : format.attempt,
    packet: {
      ...format.packet,
      acceptanceCategories: acceptanceCategories(run),
      testStrategy: qualityKnobs(run.repository.root, run.settings).testStrategy.value,
      rework: reworkBrief(run),
      planFindings: reviewed?.findings,
    },
    attachments: format.attachments,
    answer: AuthorAnswer,
    resume: lane === 'light' ? author : null,
    check: (answer, _after, isLastRound) => [...unfinished(answer), ...format.problems(isLastRound)],
    tidy: () => format.settle(),
  })

  const { tasks, acceptance } = readPlan(changeFolder) ?? parsePlan('')
  const chosen = settleLane(run)
  record.set({
    planOwed: false,
    author: chosen === 'light' ? conversation : author,
    // An answer is found by `plan.md`, which does not show all of an issue's plan. So it is kept only until it is used.
    ...(tracked && { jobs: withoutAnswersOf(record.data.jobs, 'plan') }),
  })
  pane.say(
    `Plan: ${count(tasks.length, 'task')}, ${count(acceptance.length, 'acceptance item')}, ${chosen} lane`,
    'good',
  )
}

function doingFor(repair: RepairAction | null): string {
  if (repair === 'revise-requirements') return 'Revising the requirements'
  return repair ? 'Revising the plan' : 'Writing the plan'
}
