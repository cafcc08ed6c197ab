// Brings the three handoff files up to the goal. All of it is safe to repeat.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { isWorkerRole } from '../../../contract/rounds-words'
import { idOf } from '../../../contract/words'
import { today } from '../../changes/compose'
import { ACTIVE_HANDOFF, BACKLOG, SIDE_BACKLOG } from '../../changes/handoff-paths'
import type { ChangeRun } from '../../pipeline/change-run'
import { hiderOf } from '../../privacy/hider'
import { digestOf } from '../../store/files'
import type { Goal, Veto } from '../../store/goal'
import { notify } from '../../workers/workbench'
import { adviceOf } from '../facts'
import { goalOf } from '../goal'
import { isMet } from '../person'
import { routingLines } from '../tiers'
import { activeText } from './active'
import { appendEntries, closeEntry, closeKey, finishedEntry, finishedRounds, isArchived, paragraphs } from './archive'
import { backlogPart, nitLines } from './backlog'
import { markOf, rewriteBacklog, tickedIn } from './backlog-file'
import { backlogsIn, obstacleTo, readPlain, writePlain } from './disk'
import { addEntry, type Journal, openJournal } from './journal'
import { productChanges } from './paths'
import { type Pen, penFor } from './text'

interface Desk {
  run: ChangeRun
  goal: Goal
  root: string
  id: string
  sentence: string
  journal: Journal
  pen: Pen
}

const deskFor = (run: ChangeRun, goal: Goal): Desk => ({
  ...{ run, goal, root: run.worktree.path, id: idOf(run.work), sentence: run.record.data.sentence ?? run.work },
  journal: openJournal(run, () => chooseBacklog(run)),
  pen: penFor(hiderOf(run)),
})

function chooseBacklog(run: ChangeRun): string {
  const root = run.worktree.path
  const [here] = backlogsIn(root)
  const theirs = here ?? backlogsIn(run.repository.root)[0]
  if (theirs === undefined) return BACKLOG
  if (here && readPlain(root, here)?.includes(0) === false) return here
  // Git refuses to pull a file over one that it does not track.
  const why = here ? 'is a link, or is not UTF-8 text' : "is in your checkout, and not on this change's base"
  notify(run, `${theirs} ${why}, so this goal's backlog is ${SIDE_BACKLOG}.`)
  return SIDE_BACKLOG
}

function sayUnwritten({ run, root }: Desk, path: string): void {
  notify(run, `${path} is not written, since ${obstacleTo(root, path)} is a link, or is otherwise in its way.`)
}

const archivedThrough = ({ journal }: Desk): number =>
  journal.data.entries.findLast(({ finished }) => finished)?.finished?.round ?? 0

async function noteFinished(desk: Desk): Promise<void> {
  const { run, goal, id, journal, pen } = desk
  const rounds = finishedRounds(goal, archivedThrough(desk))
  if (rounds.length === 0) return
  const first = rounds.find(({ isUndone, role }) => !isUndone && isWorkerRole(role))
  // A review's range also has what was there before the slice's first worker.
  const from = (rounds.find(({ isUndone, role }) => !isUndone && role === 'review') ?? first)?.from
  const files = from ? (await productChanges(run, from, goal.course.accepted)).map(({ path }) => path) : []
  addEntry(journal, finishedEntry(id, goal, rounds, files, pen))
}

function writeBacklog(desk: Desk): void {
  const { goal, root, id, sentence, journal, pen } = desk
  const { backlog, entries, written, overflowed } = journal.data
  const part = backlogPart(id, sentence, goal, entries, pen)
  const next = rewriteBacklog(readPlain(root, backlog) ?? Buffer.alloc(0), part, new Set(written))
  const move = (what: string, text: string): void => {
    const key = `${id} moved ${digestOf(text).slice(0, 8)}`
    addEntry(journal, {
      key,
      date: today(),
      text: paragraphs(`## ${today()} From the backlog: ${what}`, pen.block(text)),
    })
  }
  if (next.earlier) move("an earlier goal's part", next.earlier)
  const inArchive = new Set([...overflowed, ...entries.map(({ finished }) => markOf(finished?.line ?? ''))])
  const overflow = next.overflow.filter((line) => !inArchive.has(markOf(line)))
  if (overflow.length > 0) move('lines that had no room', overflow.join('\n'))
  // Before the file, so that no crash leaves a line there that would pass for a person's.
  journal.set({
    written: [...new Set([...written, ...next.written])],
    overflowed: [...overflowed, ...overflow.map(markOf)],
  })
  if (!writePlain(root, backlog, next.bytes)) sayUnwritten(desk, backlog)
}

function writeArchive(desk: Desk): void {
  for (const path of appendEntries(desk.root, desk.journal.data.entries)) sayUnwritten(desk, path)
}

async function activeOf({ run, goal, sentence, journal }: Desk): Promise<string> {
  const { data } = run.record
  const changes = await productChanges(
    run,
    goal.course.accepted,
    goal.ledger.findLast(({ isUndone }) => !isUndone)?.to ?? goal.course.accepted,
  )
  return activeText({
    ...{ sentence, goal, routing: routingLines(data), backlog: journal.data.backlog, inherited: data.inherited },
    unaccepted: changes.map(({ path }) => path),
  })
}

/** The two files that ship, as they stand for `goal`. */
export async function writeShipped(run: ChangeRun, goal: Goal): Promise<void> {
  const desk = deskFor(run, goal)
  await noteFinished(desk)
  writeBacklog(desk)
  writeArchive(desk)
}

export async function writeHandoff(run: ChangeRun): Promise<void> {
  const goal = goalOf(run)
  // What is left to write is the close, after which a review binds the files.
  if (isMet(goal)) return
  await writeShipped(run, goal)
  const desk = deskFor(run, goal)
  if (!writePlain(desk.root, ACTIVE_HANDOFF, Buffer.from(await activeOf(desk)))) sayUnwritten(desk, ACTIVE_HANDOFF)
}

/** For a goal that has just gone back. The entries of the work that was taken back stay, and this one follows them. */
export function noteVeto(run: ChangeRun, { round, answer, snapshot }: Veto): void {
  const { goal, id, journal, pen } = deskFor(run, goalOf(run))
  const text = paragraphs(
    `## ${today()} Veto of R${round}`,
    `R${round} to R${goal.ledger.length} are taken back. Snapshot ${snapshot} has their work.`,
    ['The advice:', pen.block(adviceOf(goal, round))],
    answer ? ['In its place:', pen.block(answer)] : [],
  )
  addEntry(journal, { key: `${id} veto R${round}`, date: today(), text })
}

/** Takes `active.md` away. One that the base tracks comes back, unless `isSpent` says that it is this goal's own. */
export async function removeActive({ worktree }: ChangeRun, isSpent: boolean): Promise<void> {
  if (obstacleTo(worktree.path, ACTIVE_HANDOFF) !== null) return
  rmSync(join(worktree.path, ACTIVE_HANDOFF), { force: true })
  if (isSpent) return
  await worktree.git.run(['restore', `--source=${worktree.base}`, '--', ACTIVE_HANDOFF], { expect: [1] })
}

/**
 * Saves the session's close. Once the goal is met, it closes the handoff too. It is not for a run that an error or Ctrl-C
 * has cut off: a job's answer is found again by the files, so a changed archive would have that job paid for twice.
 */
export async function closeRun(run: ChangeRun): Promise<void> {
  const desk = deskFor(run, goalOf(run))
  const { goal, root, id, sentence, journal, pen } = desk
  const isEnd = isMet(goal)
  const saved = journal.data.entries.find(({ key }) => key === closeKey(id, goal))
  if (isEnd && saved && isArchived(root, saved)) return

  await noteFinished(desk)
  const ticked = tickedIn(readPlain(root, journal.data.backlog) ?? Buffer.alloc(0))
  const nits = nitLines(id, goal, pen).flatMap(({ text, line }) => (ticked.has(markOf(line)) ? [] : text))
  const facts = { id, date: today(), sentence, goal, nits, archived: archivedThrough(desk) }
  const handoff = isEnd ? await activeOf(desk) : null
  addEntry(journal, closeEntry({ ...facts, handoff, routing: routingLines(run.record.data) }, pen))
  if (!isEnd) return writeHandoff(run)
  await removeActive(run, run.record.data.inherited !== null)
  // The archive is written last, so its entry says that all of this is done.
  await writeShipped(run, goal)
}
