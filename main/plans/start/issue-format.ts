import { readPlan, withTicks, writePlan } from '../../changes/plan'
import type { ChangeRun } from '../../pipeline/change-run'
import type { PlanFormat } from '../../pipeline/extensions'
import { hiderOf } from '../../privacy/hider'
import type { Tracking } from '../../store/tracking'
import { isFinal } from '../body/moves'
import { parseBody } from '../body/parse'
import { readPlanIssue, taskIdOf, writePlanIssue } from '../document'
import { withoutUndoneWork } from '../mirror/progress'
import { issueAttachment } from './issue-text'
import { type Earlier, settledPlan, writtenProblems } from './written-plan'

/** The plan job of a tracked change, which writes `plan-issue.md`. */
export function issueFormat(run: ChangeRun, { agreed, mode, blocked }: Tracking): PlanFormat {
  const { changeFolder, settings } = run
  // The file may be what a stopped job left half written, so the plan that GitHub has stands for the earlier one.
  const isRevision = agreed !== null && parseBody(agreed).steps.length > 0
  const before = readPlan(changeFolder)
  const earlier: Earlier = {
    text: agreed && withoutUndoneWork(agreed, before),
    tasks: isRevision ? [] : (before?.tasks ?? []),
    hide: hiderOf(run, 'prose'),
  }
  return {
    skill: 'plan-issue',
    // An answer from before the change was published fits the same `plan.md`.
    attempt: 'for an issue',
    packet: { mode, verify: settings.slipway.verify, ...(earlier.tasks.length > 0 && { restates: 'plan.md' }) },
    attachments: issueAttachment(run),
    problems: (isLastRound) => writtenProblems(readPlanIssue(changeFolder), earlier, isLastRound),
    settle() {
      const text = settledPlan(readPlanIssue(changeFolder) ?? '', earlier, mode, blocked)
      writePlanIssue(changeFolder, text, settings.checklist.extra_categories)
      // A tick that the job left in `plan.md` would become a status.
      const { steps } = parseBody(text)
      const final = new Set(steps.filter(({ status }) => isFinal(status)).map(taskIdOf))
      const plan = readPlan(changeFolder)
      if (plan)
        writePlan(
          changeFolder,
          withTicks(plan.markdown, [...plan.tasks, ...plan.acceptance], ({ id }) => final.has(id)),
        )
    },
  }
}
