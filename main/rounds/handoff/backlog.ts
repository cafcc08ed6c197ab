// What the backlog says of a goal.
import { ARCHIVE_FOLDER } from '../../changes/handoff-paths'
import type { Goal } from '../../store/goal'
import { adviceOf, openFaults, progressOf, slicesToGo } from '../facts'
import { nitsOf } from '../judge/findings'
import { gateInHand, nextMove } from '../next-move'
import { vetoable } from '../person'
import { describeMove } from '../words'
import type { Part } from './backlog-file'
import type { Entry } from './journal'
import type { Pen } from './text'

const LINE_CHARS = 400

/** Each nit in words, and as its line in the backlog. */
export const nitLines = (id: string, goal: Goal, pen: Pen): { text: string; line: string }[] =>
  nitsOf(goal).map(({ round, place, text }) => ({
    text: `${place}: ${text}`,
    line: `- [ ] Nit (${id} R${round}): ${pen.line(`${place}: ${text}`, LINE_CHARS)}`,
  }))

export function backlogPart(id: string, sentence: string, goal: Goal, entries: Entry[], pen: Pen): Part {
  const { course, ledger } = goal
  const say = (text: string): string => pen.line(text, LINE_CHARS)
  const move = nextMove(goal)
  const gate = gateInHand(course)
  const left = slicesToGo(goal)
  const stands = (round: number): boolean => ledger[round - 1]?.isUndone === false

  const advised = vetoable(goal)
    .map(({ round }) => ({ round, decision: adviceOf(goal, round) }))
    .filter(({ decision }) => decision)
  const settled = course.standards.filter(({ standard }) => !advised.some(({ decision }) => decision === standard))
  const blockers = [...(course.decision ? [course.decision.question] : []), ...openFaults(gate).map(({ text }) => text)]
  const state = move.do === 'finish' ? 'met' : move.do === 'stop' ? 'stopped' : 'under way'
  return {
    id,
    archive: `${ARCHIVE_FOLDER}/`,
    head: [
      `## Goal: ${say(sentence)}`,
      `Status: ${state}. ${progressOf(goal)}`,
      `Next slice: ${say(describeMove(goal, move))}`,
    ],
    sections: [
      { title: 'Blockers', lines: blockers.map((text) => `- [ ] Blocker (${id}): ${say(text)}`) },
      {
        title: 'Standing decisions',
        lines: [
          ...advised.map(
            ({ round, decision }) => `- Decision (${id} R${round}, advice open to veto): ${say(decision)}`,
          ),
          ...settled.map(({ rule, standard }) => `- Decision (${id}): ${say(`${rule}: ${standard}`)}`),
        ],
      },
      {
        title: 'Remaining slices',
        lines: left.map(
          (slice) => `- ${slice.id}: ${say(slice.title)}. Done when ${pen.code(slice.acceptance)} passes.`,
        ),
      },
      { title: 'Nits', lines: nitLines(id, goal, pen).map(({ line }) => line) },
      {
        title: 'Finished, latest first',
        lines: entries.flatMap(({ finished }) => (finished && stands(finished.round) ? finished.line : [])).reverse(),
      },
    ],
  }
}
