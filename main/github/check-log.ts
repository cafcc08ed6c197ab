// What a failed check has to say for itself, and whether it has said the same before.
import { stripVTControlCharacters } from 'node:util'
import { LIMITS } from '../../contract/limits'
import type { PullCheck } from '../../contract/pull'
import { digestOf } from '../store/files'
import type { GitHub } from './client'
import { PAGE_SIZE } from './conditional'
import { unlessRefused } from './failures'

const DOING = "reading a check's log"
const ACTIONS = 'github-actions'
/** These say nothing of the code. */
const NOT_JUDGED = ['cancelled', 'action_required', 'stale', 'startup_failure']
const TELLING_LINES = 40
const LINE_STAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm
// Times, durations, and names that are made up for one run.
const NOISE =
  /\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d)?|(?<![\d.])\d[\d.]* ?(ms|s|m|sec|seconds?)\b|\d+\.\d{3,}|\b[\da-f-]{7,}\b/gi

export interface CheckReport {
  log: string
  /** How it ended, if it never came to judge the code. */
  cutShort: string | null
}

/** Only GitHub Actions keeps a log on GitHub. Any other check has just what it reported. */
export async function readCheckReport(github: GitHub, ref: string, check: PullCheck): Promise<CheckReport> {
  const { octokit, names } = github
  const query = { ...names, ref, check_name: check.name, per_page: PAGE_SIZE }
  const runs = await unlessRefused(github.ask(DOING, () => octokit.paginate(octokit.checks.listForRef, query)))
  const run = runs?.find(({ name, html_url }) => name === check.name && html_url === check.url)
  if (run?.conclusion && NOT_JUDGED.includes(run.conclusion)) return { log: '', cutShort: run.conclusion }

  const reported = [check.detail, run?.output.summary, run?.output.text].filter(Boolean).join('\n\n')
  const jobLog =
    run?.app?.slug === ACTIONS && (await unlessRefused(github.ask(DOING, () => readJobLog(github, run.id))))
  const lack = jobLog === null ? '[The log has expired, or the token may not read Actions.]' : ''
  return { log: `${jobLog || lack}\n\n${reported.slice(0, LIMITS.commentChars)}`.trim(), cutShort: null }
}

/** A job and its check run have the same id. A log can be hundreds of megabytes, so only its end is ever held. */
async function readJobLog({ octokit, names }: GitHub, id: number): Promise<string> {
  const request = { parseSuccessResponseBody: false }
  const { data } = await octokit.actions.downloadJobLogsForWorkflowRun({ ...names, job_id: id, request })
  let end = Buffer.alloc(0)
  let size = 0
  for await (const chunk of data as AsyncIterable<Uint8Array>) {
    size += chunk.length
    end = Buffer.concat([end, chunk]).subarray(-LIMITS.checkLogBytes)
  }
  const text = stripVTControlCharacters(end.toString()).replace(LINE_STAMP, '')
  if (size === end.length) return text
  return `[Cut to its last ${LIMITS.checkLogBytes / 1024} KB.]\n${text.slice(text.indexOf('\n') + 1)}`
}

/** Goes by the lines that lead up to the last error, since a job goes on to clean up after it. */
export function failureDigest(log: string): string {
  const lines = log.split(/\r?\n/).filter((line) => line.trim())
  const end = lines.findLastIndex((line) => line.startsWith('##[error]')) + 1 || lines.length
  const telling = lines.slice(Math.max(0, end - TELLING_LINES), end)
  // Tests that run side by side finish in any order.
  return digestOf(telling.map((line) => line.slice(0, LIMITS.shownLineChars).replace(NOISE, '').trim()).sort())
}
