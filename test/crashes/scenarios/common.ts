// What the scenarios share: how a change begins, and how its end is read.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { historyText } from '../../../main/changes/history'
import { readStatus } from '../../../main/changes/status'
import { parseEvents } from '../../../main/workers/streams/stream'
import { LOGIN } from '../../support/github'
import { writeFiles } from '../../support/project'

const TOPIC = 'docs/memory/greetings/tone.md'

export const MINE = { 'src/mine.js': '// By a person\n' }
export const VERIFY = { slipway: { verify: ['test -f src/greet.js'] } }
export const HALF = '// The first half'
export const exporting = (word) => `module.exports = '${word}'`
export const lines = (text) => text.split('\n').filter(Boolean)

export function joinIn(person, change) {
  writeFiles(change.worktree, MINE)
  person.keepsNotesIn(join(change.worktree, 'fab/changes', change.name))
  return change
}

/** Starts a change, and edits its worktree by hand once it has its intake. */
export async function begin(person, sentence, ...flags) {
  const names = async () => (await person.project.slipway('list')).json.map(({ name }) => name)
  let name
  const { json: change } = await person.does('run', async (isAgain) => {
    // A change that is on the list is continued. One that never got there is started again.
    if (isAgain) name ??= (await names()).find((each) => !flags.includes(each))
    return [...(name ? ['continue', name] : ['run', sentence, ...flags]), '--trust', '--until', 'intake']
  })
  return joinIn(person, change)
}

export const finish = (person, label, { name }, until = 'review-pr') =>
  person.does(label, () => ['continue', name, '--trust', '--until', until])

/** The stages that the history does not show entered as often as the status says. */
export function untoldIn({ worktree, name }) {
  const folder = join(worktree, 'fab/changes', name)
  const entered = parseEvents(historyText(folder)).flatMap(({ event, stage }) =>
    event === 'stage-transition' ? stage : [],
  )
  const { iterations } = readStatus(folder)
  return Object.keys(iterations).filter(
    (stage) => entered.filter((each) => each === stage).length !== iterations[stage],
  )
}

export function chargedTurns({ env }) {
  const folder = join(env.SLIPWAY_HOME, 'spending')
  const charges = readdirSync(folder).flatMap((day) => parseEvents(readFileSync(join(folder, day), 'utf8')))
  return new Set(charges.map(({ turn }) => turn)).size
}

/** A run on an issue saves its code whenever it fails, as when it loses its host. Only a save of no new code is listed. */
function commitsOf(project, { id, branch }) {
  const log = (...paths) => lines(project.remoteGit('log', '--reverse', '--format=%H %s', `main..${branch}`, ...paths))
  const saves = log('--', 'src').filter((commit) => commit.includes(' chore: save unreviewed work'))
  return log()
    .filter((commit) => !saves.includes(commit))
    .map((commit) => commit.replace(/^\w+ /, '').replaceAll(id, 'ID'))
}

/** What a reviewer finds on GitHub, and how the change stands. */
export function shipped(project, { json: change }) {
  const { name, branch } = change
  const paths = lines(project.remoteGit('diff', '--name-only', 'main', branch))
  const code = paths.filter((path) => path.startsWith('src/'))
  const comments = project.github.pulls.flatMap((pull) => [...pull.inline, ...pull.conversation])
  const record = project.record(change)
  return {
    changes: readdirSync(join(project.root, '.git/slipway/changes')).filter((file) => file.endsWith('.json')).length,
    states: Object.values(change.progress).join(' '),
    code: Object.fromEntries(code.map((path) => [path.slice(4), project.remoteGit('show', `${branch}:${path}`)])),
    memory: paths.filter((path) => path.startsWith('docs/memory/')).sort(),
    isTopicTyped: paths.includes(TOPIC) && project.remoteGit('show', `${branch}:${TOPIC}`).includes('type: memory'),
    commits: commitsOf(project, change),
    isBranchAsPushed: project.git('rev-parse', name) === project.remoteGit('rev-parse', branch),
    pulls: project.github.pulls.length,
    replies: comments.filter(({ user }) => user.login === LOGIN).map(({ body }) => body.split(' ')[0]),
    verdicts: record.reviews.map(({ verdict }) => verdict),
    repairs: Object.values(record.repairs).flat(),
    litter: paths.filter((path) => /\.tmp-|owed-history|^lib\//.test(path)),
    untold: untoldIn(change),
    uncharged: record.jobs.length - chargedTurns(project),
  }
}

export const SHIPPED = {
  changes: 1,
  states: 'done done done done done done',
  memory: ['greetings/index.md', 'greetings/log.md', 'greetings/tone.md', 'index.md'].map((to) => `docs/memory/${to}`),
  isTopicTyped: true,
  isBranchAsPushed: true,
  pulls: 1,
  replies: [],
  verdicts: ['pass'],
  repairs: [],
  litter: [],
  untold: [],
  uncharged: 0,
}
export const FEATURE = 'feat: make the greeting friendlier (ID)'
export const STATUS = 'chore: record the status of ID'
