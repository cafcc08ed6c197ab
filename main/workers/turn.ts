import { join } from 'node:path'
import { z } from 'zod'
import { projectRules } from '../settings/project-rules'
import { writeText } from '../store/files'
import type { Conversation } from '../store/job-record'
import type { Agent, Turn, TurnResult } from './agents/agent'
import type { Job } from './job'
import { composePrompt } from './prompt'
import { launch, type Workbench } from './workbench'

export interface TurnOrder {
  agent: Agent
  folder: string
  resume: Conversation | null
  /** What was wrong with the last answer, and that answer. */
  correction: { problems: string[]; answer: string | null } | null
}

/** Writes a job's files, runs its agent once, and reads how that went. */
export async function takeTurn<Answer>(bench: Workbench, job: Job<Answer>, order: TurnOrder): Promise<TurnResult> {
  const { agent, folder, correction } = order
  const write = (name: string, text: string): string => {
    writeText(join(folder, name), text)
    return join(folder, name)
  }
  const attachments = { ...job.attachments, ...(correction?.answer && { 'rejected-answer.txt': correction.answer }) }
  const packet = {
    ...job.packet,
    files: Object.fromEntries(Object.entries(attachments).map(([name, text]) => [name, write(name, text)])),
    projectRules: projectRules(bench.repository.root, job.access),
    ...(correction && { corrections: correction.problems }),
  }
  // Claude Code refuses zod's default dialect.
  const schema = z.toJSONSchema(job.answer, { target: 'draft-7', io: 'input' })
  const packetFile = write('packet.json', JSON.stringify(packet, null, 1))
  const schemaFile = write('schema.json', JSON.stringify(schema, null, 1))
  const resultFile = join(folder, 'result.json')
  const howToAnswer = agent.howToAnswer(resultFile, schemaFile)
  const prompt = composePrompt(bench, { job: job.name, packetFile, howToAnswer, problems: correction?.problems ?? [] })
  const turn: Turn = {
    access: job.access,
    folder,
    promptFile: write('prompt.md', `${prompt}\n`),
    resultFile,
    schema,
    resume: order.resume,
  }

  const program = agent.program(turn)
  const env = {
    ...program.env,
    SLIPWAY_JOB: job.name,
    ...(bench.changeFolder && { SLIPWAY_CHANGE_DIR: bench.changeFolder }),
    SLIPWAY_PACKET: packetFile,
    SLIPWAY_SCHEMA: schemaFile,
    SLIPWAY_RESULT: resultFile,
  }
  const minutes = bench.settings.slipway.job_minutes
  const ending = await launch(bench, { ...program, env }, folder, minutes)
  const result = agent.read(turn, ending)
  if (!ending.timedOut) return result
  const failure = `The ${job.name} job was stopped at its limit of ${minutes} minutes. slipway.job_minutes sets that limit.`
  return { answer: null, failure, conversation: result.conversation }
}
