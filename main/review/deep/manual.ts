// A manual review. Slipway starts no agent: the person has each prompt answered, and the answer meets the same checks.
import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../../contract/errors'
import { LIMITS } from '../../../contract/limits'
import { describeManual, firstProblems } from '../../../contract/manual-words'
import type { Snapshot } from '../../git/worktree'
import { digestOf, readText, stampOf } from '../../store/files'
import { jsonIn } from '../../workers/agents/adapter'
import { answerInFile } from '../../workers/agents/agent'
import { checkAnswer, type Job, keptKey, sentBackFor } from '../../workers/job'
import type { Route } from '../../workers/routing'
import { trespassOf } from '../../workers/supervisor'
import { writeJobFiles } from '../../workers/turn'
import type { Workbench } from '../../workers/workbench'
import { commandFor } from './manual-command'

const POLL_MS = 200
const NAME_DIGITS = 12

/** Waits for as long as it takes, in no worker's place. An answer that is already in its file is taken up. */
export async function askPerson<Answer>(bench: Workbench, job: Job<Answer>, route: Route): Promise<Answer> {
  const isVerification = bench.blindCopy !== undefined
  const { repository, worktree, record, pane, signal } = bench
  const before = job.of ?? (await worktree.snapshot(`before ${job.name}`))
  const question = digestOf([job.name, job.attempt]).slice(0, NAME_DIGITS)
  // The verifier starts in a folder that holds no earlier prompt, since those say what the change is for.
  const prompts = join(repository.places.jobs(bench.work), isVerification ? 'manual-verification' : 'manual')
  const folder = join(prompts, `${job.skill ?? job.name}-${question}`)
  const answerFile = join(folder, 'answer.json')
  const cwd = bench.blindCopy ?? worktree.path

  const offer = (problems: string[]): void => {
    const files = writeJobFiles(bench, job, {
      folder,
      cwd,
      resultFile: answerFile,
      howToAnswer: answerInFile,
      correction: problems.length > 0 ? { problems, answer: null } : null,
    })
    const command = commandFor(bench, route, cwd, files)
    const manual = { doing: job.doing, promptFile: files.promptFile, answerFile, command, problems, isVerification }
    record.set({ manual })
    pane.say(describeManual(manual), problems.length > 0 ? 'warning' : 'step')
    pane.show(`${job.doing}: waits for your answer`, 'You')
  }

  // As with an agent, a check asks once about what it doubts, and then lets the answer stand with that set aside.
  let wasDoubted = false
  const check: Job<Answer>['check'] = async (...given) => {
    const problems = firstProblems(await job.check(...given), LIMITS.corrections)
    const key = keptKey(bench, job)
    if (problems.length > 0 && !sentBackFor(bench, key))
      record.set({ sentBack: { key, problems, answer: JSON.stringify(given[0]), conversation: null, folder } })
    wasDoubted ||= problems.length > 0
    return problems
  }

  try {
    if (!existsSync(answerFile)) offer([])
    for (let saved: string | null = null; ;) {
      saved = await nextSave(answerFile, saved, signal)
      const { text, problem } = readAnswer(answerFile)
      const after = await worktree.snapshot(`after ${job.name}`)
      const objection = (await voidIfEdited(bench, before, after, answerFile)) ?? problem
      const open = { corrects: wasDoubted, before: before.commit }
      const checked = objection
        ? { problems: [objection] }
        : await checkAnswer({ ...job, check }, { answer: text, after, open })
      if ('answer' in checked) return checked.answer
      offer(checked.problems)
    }
  } finally {
    record.set({ manual: undefined })
  }
}

/** Until the file differs from `judged`, and has stood still for a moment. Polled, since editors replace a file. */
async function nextSave(path: string, judged: string | null, signal: AbortSignal): Promise<string> {
  for (let last = stampOf(path); ;) {
    await sleep(POLL_MS, undefined, { signal })
    const stamp = stampOf(path)
    if (stamp !== '' && stamp !== judged && stamp === last) return stamp
    last = stamp
  }
}

function readAnswer(path: string): { text: string | null; problem?: string } {
  try {
    const text = readText(path, LIMITS.answerBytes) ?? ''
    if (text.includes('\0')) return { text, problem: 'The file is not UTF-8; it looks like UTF-16. Save it as UTF-8.' }
    return text.trim() ? { text: jsonIn(text) ?? text } : { text, problem: 'The file is empty so far.' }
  } catch (error) {
    return { text: null, problem: messageOf(error) }
  }
}

async function voidIfEdited(
  bench: Workbench,
  before: Snapshot,
  after: Snapshot,
  answerFile: string,
): Promise<string | null> {
  // A change's worktree is the person's to edit, so nothing is taken back there, and the review cannot go on.
  const isTheirs = bench.changeFolder !== null
  const trespass = await trespassOf(bench, { readsBy: isTheirs ? 'flags' : 'told' }, before, after)
  if (!trespass) return null
  const voided = answerFile.replace(/\.json$/, `.void-${Date.now()}.json`)
  if (existsSync(answerFile)) renameSync(answerFile, voided)
  if (isTheirs) throw new Error(trespass)
  return `${trespass} The answer was moved to ${voided}`
}
