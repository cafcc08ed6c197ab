// Has an agent cut the goal into slices, or cut the remaining ones again. It costs no round.
import { z } from 'zod'
import { NeedsPerson } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { oneLine } from '../../contract/words'
import { memoryBrief } from '../memory/topics'
import { AuthorAnswer, unfinished } from '../pipeline/author'
import type { ChangeRun } from '../pipeline/change-run'
import { qualityKnobs } from '../settings/project-rules'
import type { Goal } from '../store/goal'
import { runJob } from '../workers/job'
import { goalOf } from './goal'
import { inheritedNotes } from './handoff/inherit'
import { type Arranged, arrange, withoutFixed } from './slices'
import { onTier } from './tiers'

const BLOCKER_CHARS = 2000
const BRIEF_CHARS = 100
const RECENT_ROUNDS = 3

export const SliceAnswer = AuthorAnswer.extend({
  slices: z
    .array(
      z.object({
        title: z.string().describe('The one behaviour, and where the work on it stops'),
        acceptance: z.string().describe('A shell command that exits 0 once the slice is done'),
        hard: z.boolean().optional(),
        after: z.array(z.string()).max(LIMITS.slices).optional().describe('The titles of slices that must come first'),
        endsMilestone: z.boolean().optional(),
      }),
    )
    .optional(),
})
type SliceAnswer = z.infer<typeof SliceAnswer>

/** Gives the goal with its new slices, and stores nothing. `why` is null for the first cut. */
export async function cutSlices(run: ChangeRun, why: string | null): Promise<Goal> {
  const goal = goalOf(run)
  const { sentence, guidance } = run.record.data
  const arranged = ({ slices }: SliceAnswer): Arranged =>
    slices ? arrange(goal, withoutFixed(goal, slices)) : { problems: ['The answer has no list of "slices".'] }

  const { answer } = await onTier(run, 'slice', (route) =>
    runJob(run, {
      name: 'slice',
      role: 'doing',
      route,
      access: 'read',
      doing: why === null ? 'Cutting the goal into slices' : 'Cutting the remaining slices again',
      attempt: [goal.run, goal.ledger.length, goal.course.slices, why, guidance.length],
      packet: {
        change: run.work,
        sentence,
        guidance,
        earlierHandoff: inheritedNotes(run),
        workerRoundsLeft: goal.budget - goal.spent,
        mostSlices: LIMITS.slices,
        verify: run.settings.slipway.verify,
        testStrategy: qualityKnobs(run.repository.root, run.settings).testStrategy.value,
        recut: why === null ? undefined : recutBrief(goal, why),
        memory: memoryBrief(run.worktree.path, run.changeFolder),
      },
      answer: SliceAnswer,
      check(claimed) {
        if (claimed.status !== 'done') return unfinished(claimed)
        const result = arranged(claimed)
        return 'problems' in result ? result.problems : []
      },
    }),
  )
  // This answer is on file like any other, so a person who continues with nothing new pays for no second one.
  if (answer.status === 'blocked')
    throw new NeedsPerson({
      kind: 'blocked',
      message: `The goal cannot be cut into slices yet: ${oneLine(answer.summary, BLOCKER_CHARS)}`,
    })
  const result = arranged(answer)
  if ('problems' in result) throw new Error(result.problems.join('\n'))
  return result.goal
}

function recutBrief({ course, ledger }: Goal, why: string): object {
  const accepted = course.slices.filter(({ isAccepted }) => isAccepted)
  const titleOf = (id: string): string => course.slices.find((slice) => slice.id === id)?.title ?? id
  return {
    why,
    accepted: accepted.map(({ id, title }) => `${id} ${oneLine(title, BRIEF_CHARS)}`),
    inHand: course.gate?.slices[0] ?? null,
    remaining: course.slices
      .filter(({ isAccepted }) => !isAccepted)
      .map(({ id, title, acceptance, hard, after, endsMilestone }) => ({
        ...{ id, title, acceptance, hard, endsMilestone },
        after: after.map(titleOf),
      })),
    lately: ledger
      .filter(({ notes, isUndone }) => notes && !isUndone)
      .slice(-RECENT_ROUNDS)
      .map(({ summary, notes }) => ({ summary, established: notes?.established, tried: notes?.tried })),
  }
}
