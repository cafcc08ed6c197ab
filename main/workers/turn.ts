import { join, relative } from 'node:path'
import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { projectRules } from '../settings/project-rules'
import type { Budget } from '../settings/settings'
import { makeFolder, writeText } from '../store/files'
import type { OpenJob } from '../store/job-record'
import { type Agent, answerInFile, type Turn, type TurnResult } from './agents/agent'
import type { Job } from './job'
import { launch } from './launch'
import { answerFolderOf } from './launcher'
import type { Ending } from './program'
import { composePrompt } from './prompt'
import { readingCopyOf, withReadingCopy } from './reading-copy'
import type { Workbench } from './workbench'

export const resultFileOf = (jobFolder: string): string => join(answerFolderOf(jobFolder), 'result.json')

export interface TurnOrder {
  agent: Agent
  open: OpenJob
  tree: string
  allowance: Budget & { minutes: number }
  /** What was wrong with the last answer, and that answer. */
  correction: { problems: string[]; answer: string | null } | null
}

export function turnOf(
  bench: Workbench,
  agent: Agent,
  { folder, resume }: Pick<OpenJob, 'folder' | 'resume'>,
  access: Turn['access'],
): Turn {
  const cwd =
    bench.blindCopy ?? (access === 'read' && agent.readsBy === 'copy' ? readingCopyOf(bench) : bench.worktree.path)
  const files = { promptFile: join(folder, 'prompt.md'), resultFile: resultFileOf(folder) }
  return {
    access,
    cwd,
    folder,
    alsoReads: bench.lent?.map((each) => each.folder),
    ...files,
    schema: {},
    resume,
    model: agent.model,
    effort: agent.effort,
    env: bench.repository.env,
  }
}

export interface JobFiles {
  promptFile: string
  schema: object
  /** How a command of the person's own finds them. */
  env: NodeJS.ProcessEnv
}

/** Claude Code refuses zod's default dialect. */
export const jsonSchemaOf = (answer: z.ZodType): object => z.toJSONSchema(answer, { target: 'draft-7', io: 'input' })

type Handout = Pick<Turn, 'folder' | 'cwd' | 'resultFile'> & Pick<TurnOrder, 'correction'> & Pick<Agent, 'howToAnswer'>

/** Writes a job's packet, attachments, schema and prompt. */
export function writeJobFiles<Answer>(bench: Workbench, job: Job<Answer>, handout: Handout): JobFiles {
  const { folder, cwd, resultFile, correction } = handout
  const write = (name: string, text: string): string => {
    writeText(join(folder, name), text)
    return join(folder, name)
  }
  const schema = jsonSchemaOf(job.answer)
  const attachments = { ...job.attachments, ...(correction?.answer && { 'rejected-answer.txt': correction.answer }) }
  const packet = {
    ...job.packet,
    files: Object.fromEntries(Object.entries(attachments).map(([name, text]) => [name, write(name, text)])),
    projectRules: projectRules(bench.repository.root, job.access, bench.settings),
    ...(correction && { corrections: correction.problems }),
  }
  const packetFile = write('packet.json', JSON.stringify(packet, null, 1))
  const schemaFile = write('schema.json', JSON.stringify(schema, null, 1))
  const changeFolder =
    bench.changeFolder && !bench.blindCopy ? join(cwd, relative(bench.worktree.path, bench.changeFolder)) : null
  const parts = {
    job: job.name,
    skill: job.skill,
    addenda: job.addenda,
    root: cwd,
    changeFolder,
    packetFile,
    howToAnswer: handout.howToAnswer(resultFile, schemaFile),
    problems: correction?.problems ?? [],
  }
  const env = {
    SLIPWAY_JOB: job.name,
    SLIPWAY_CHANGE_DIR: changeFolder ?? undefined,
    SLIPWAY_PACKET: packetFile,
    SLIPWAY_SCHEMA: schemaFile,
    SLIPWAY_RESULT: resultFile,
  }
  return { promptFile: write('prompt.md', `${composePrompt(bench.repository, parts)}\n`), schema, env }
}

/** Writes a job's files, and runs its agent once. */
export async function takeTurn<Answer>(bench: Workbench, job: Job<Answer>, order: TurnOrder): Promise<Ending> {
  const { agent, open, correction, allowance } = order
  const { folder } = open
  const place = turnOf(bench, agent, open, job.access)
  makeFolder(answerFolderOf(folder))
  const howToAnswer = open.inPane ? answerInFile : agent.howToAnswer.bind(agent)
  const files = writeJobFiles(bench, job, { ...place, correction, howToAnswer })
  const turn = { ...place, schema: files.schema, mostUsd: allowance.usd }

  // One line that names a file cannot be cut short, or spent as the answer to some question on the way.
  const pointer = `Do the job that is described in ${turn.promptFile}`
  const program = open.inPane && agent.interactive ? agent.interactive(turn, pointer) : agent.headless(turn)
  const env = { ...program.env, ...files.env }
  const usesCopy = turn.cwd !== bench.worktree.path && !bench.blindCopy
  const run = (): Promise<Ending> =>
    launch(
      bench,
      { ...program, env },
      {
        label: `${job.name} · ${agent.label}`,
        folder,
        cwd: turn.cwd,
        access: job.access,
        statePaths: agent.statePaths,
        minutes: allowance.minutes,
        budget: { tokens: allowance.tokens, usd: allowance.usd },
        answerFile: open.inPane ? turn.resultFile : undefined,
      },
    )
  return usesCopy ? withReadingCopy(bench, order.tree, run) : run()
}

/** Reads how a turn went from its files alone, so that it makes no difference which process started it. */
export function readTurn(
  bench: Workbench,
  agent: Agent,
  open: OpenJob,
  access: Turn['access'],
  ending: Ending,
): TurnResult {
  const turn = turnOf(bench, agent, open, access)
  try {
    const result = agent.read({ ...turn, inPane: open.inPane }, ending)
    const inJson = (path: string): string => JSON.stringify(path).slice(1, -1)
    return { ...result, answer: result.answer?.replaceAll(inJson(turn.cwd), () => inJson(bench.worktree.path)) ?? null }
  } catch (error) {
    return { answer: null, failure: { kind: 'crash', message: messageOf(error) }, conversation: null }
  }
}
