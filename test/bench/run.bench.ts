// From the start of `slipway run` to its exit, against a script that does only what no pipeline could leave out.
// There is no `verify`, and the run ends in a draft pull request on the stand-in for GitHub. The two alternate, each on
// a fresh clone with a local remote. The run needs two cores and the script one, so a busy machine raises the ratio.
import { expect } from '@playwright/test'
import { execFile, execFileSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { parse } from 'yaml'
import { writeFiles } from '../support/project'
import { test } from '../support/ui'
import { median, report } from './measure'

const FILES = 20_000
const ROUNDS = 7
const JOBS = ['intake', 'plan', 'apply', 'review', 'hydrate']

const PLAIN_SCRIPT = `
set -e
git worktree add --quiet -b "$NAME" "$WORKTREE" main
cd "$WORKTREE"
export SLIPWAY_CHANGE_DIR="$WORKTREE/fab/changes/$NAME" SLIPWAY_RESULT="$QUESTIONS/answer.json"
for job in ${JOBS.join(' ')}; do
  SLIPWAY_JOB=$job SLIPWAY_PACKET="$QUESTIONS/$job.json" sh -c "$AGENT" < "$QUESTIONS/$job.md"
done
git add --all
git commit --quiet --message "Make the greeting friendlier"
git push --quiet origin "$NAME"
`

/** Twenty files to a folder, each of forty lines and about 2 kB. */
function source(n) {
  const lines = Array.from(
    { length: 40 },
    (_, line) => `export const item${n}x${line} = (size) => size * ${n + line}\n`,
  )
  return [`packages/p${Math.floor(n / 400)}/m${Math.floor(n / 20) % 20}/f${n}.js`, lines.join('')]
}

async function timed(task) {
  // Otherwise each side would wait for the disk to take what the other wrote.
  execFileSync('sync')
  const started = performance.now()
  const result = await task()
  return { ms: performance.now() - started, result }
}

/** Returns the jobs that have run since the last call. */
function takeJobs(project) {
  const jobs = project.jobs()
  rmSync(join(project.base, 'jobs.jsonl'))
  return jobs
}

async function runSlipway(project) {
  const { ms, result } = await timed(() => project.run())
  expect(result.code, result.stderr).toBe(0)
  expect(result.json.prs).toHaveLength(1)
  return { ms, branch: result.json.branch, jobs: takeJobs(project) }
}

/** The agent is asked what Slipway asked it. The script is not charged for writing those questions. */
async function runScript(project, branch, asked) {
  const questions = join(project.base, 'questions')
  for (const { job, packet, prompt } of asked)
    writeFiles(questions, { [`${job}.json`]: JSON.stringify(packet), [`${job}.md`]: prompt })
  const { providers } = parse(readFileSync(join(project.root, 'fab/project/config.yaml'), 'utf8'))
  const env = {
    ...project.env,
    NAME: branch,
    WORKTREE: join(project.base, branch),
    QUESTIONS: questions,
    AGENT: providers.mine.headless_command,
  }
  const { ms } = await timed(() => promisify(execFile)('sh', ['-c', PLAIN_SCRIPT], { cwd: project.root, env }))
  return { ms, branch, jobs: takeJobs(project) }
}

test(`a whole run on ${FILES} files`, async ({ open }) => {
  test.setTimeout(900_000)
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, n) => source(n)))
  const { root } = await open({ files, remote: 'none' })

  const rounds = []
  // The first round fills the caches of both, and is left out.
  for (let round = 0; round <= ROUNDS; round++) {
    // A clone of its own, or Slipway would also compare its change with those of the earlier rounds.
    const project = await open({ cloneOf: root })
    const slipway = await runSlipway(project)
    const script = await runScript(project, 'plain', slipway.jobs)
    for (const { branch, jobs } of [slipway, script]) {
      expect(jobs.map(({ job }) => job)).toEqual(JOBS)
      expect(project.remoteGit('show', `${branch}:src/greet.js`)).toContain('hello')
    }
    rounds.push([slipway, script])
  }

  const sides = [0, 1].map((side) => rounds.slice(1).map((round) => round[side].ms))
  const [slipway, script] = sides.map(median)
  const [own, plain] = sides.map((all) => `${Math.min(...all).toFixed(0)} to ${Math.max(...all).toFixed(0)}`)
  const detail = `${slipway.toFixed(0)} ms (${own}) against ${script.toFixed(0)} ms (${plain})`
  report(`A whole run on ${FILES} files, against a plain script`, slipway / script, 'at most 2', detail)
  const jobs = Math.max(...rounds.map(([{ jobs }]) => jobs.length))
  report('Jobs in a change that passes its first review', jobs, 'exactly 5', JOBS.join(', '))
})
