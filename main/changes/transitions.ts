import { isSettled, type Progress, type Stage, STAGES, stagesAfter, type State } from '../../contract/stages'

export type StageEvent = 'start' | 'advance' | 'finish' | 'reset' | 'skip' | 'fail'

interface Rule {
  event: StageEvent
  stages: readonly Stage[]
  from: State[]
  to: State
}

const REVIEWS: Stage[] = ['review', 'review-pr']

const RULES: Rule[] = [
  { event: 'start', stages: STAGES, from: ['pending'], to: 'active' },
  { event: 'start', stages: REVIEWS, from: ['failed'], to: 'active' },
  { event: 'advance', stages: ['intake', 'apply', 'review', 'hydrate'], from: ['active'], to: 'ready' },
  { event: 'finish', stages: STAGES, from: ['active', 'ready'], to: 'done' },
  { event: 'reset', stages: STAGES, from: ['done', 'ready', 'skipped'], to: 'active' },
  { event: 'skip', stages: stagesAfter('intake'), from: ['pending', 'active'], to: 'skipped' },
  { event: 'fail', stages: REVIEWS, from: ['active'], to: 'failed' },
]

export type Move = [stage: Stage, to: State]

/** fab-kit's state machine: every stage that the event moves, or null when it is refused. */
export function transition(progress: Progress, event: StageEvent, stage: Stage): Move[] | null {
  const rule = RULES.find((r) => r.event === event && r.stages.includes(stage) && r.from.includes(progress[stage]))
  return rule ? [[stage, rule.to], ...knockOnMoves(progress, event, stagesAfter(stage))] : null
}

function knockOnMoves(progress: Progress, event: StageEvent, later: Stage[]): Move[] {
  const isPending = (stage: Stage): boolean => progress[stage] === 'pending'
  const moveAll = (stages: Stage[], to: State): Move[] => stages.map((stage) => [stage, to])
  if (event === 'finish') return moveAll(later.slice(0, 1).filter(isPending), 'active')
  if (event === 'reset') return moveAll(later, 'pending')
  if (event === 'skip') return moveAll(later.filter(isPending), 'skipped')
  return []
}

/** The stage whose column a card stands in. */
export function displayStage(progress: Progress): Stage {
  const first = (state: State): Stage | undefined => STAGES.find((stage) => progress[stage] === state)
  return (
    first('active') ?? first('failed') ?? first('ready') ?? STAGES.findLast((s) => isSettled(progress[s])) ?? 'intake'
  )
}

/** The earliest stage with work left. The machine itself lets stages run out of order; the pipeline does not. */
export const openStage = (progress: Progress): Stage | undefined => STAGES.find((stage) => !isSettled(progress[stage]))
