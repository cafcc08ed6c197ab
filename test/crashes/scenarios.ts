// What a person does in each scenario, and how it must end, whatever is killed on the way.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { historyText } from '../../main/changes/history'
import { readStatus } from '../../main/changes/status'
import { isPlanText, parseBody } from '../../main/plans/body/parse'
import { tieIn } from '../../main/plans/records/tie'
import { openRunRecord } from '../../main/review/deep/run-record'
import { parseEvents } from '../../main/workers/streams/stream'
import { commitBranch, placesOf } from '../support/deep-review'
import { LOGIN } from '../support/github'
import { openPlan, openReport, runIssue } from '../support/issues'
import { ACCEPTANCE } from '../support/plan-text.mjs'
import { SENTENCE, writeFiles } from '../support/project'
import { addComment, failCheck, openPullFor, pushAsOther } from '../support/pull-events'

const MINE = { 'src/mine.js': '// By a person\n' }
const VERIFY = { slipway: { verify: ['test -f src/greet.js'] } }
const HALF = '// The first half'
const exporting = (word) => `module.exports = '${word}'`
const lines = (text) => text.split('\n').filter(Boolean)

function joinIn(person, change) {
  writeFiles(change.worktree, MINE)
  person.keepsNotesIn(join(change.worktree, 'fab/changes', change.name))
  return change
}

/** Starts a change, and edits its worktree by hand once it has its intake. */
async function begin(person, sentence, ...flags) {
  const names = async () => (await person.project.slipway('list')).json.map(({ name }) => name)
  let name
  const { json: change } = await person.does('run', async (isAgain) => {
    // A change that is on the list is continued. One that never got there is started again.
    if (isAgain) name ??= (await names()).find((each) => !flags.includes(each))
    return [...(name ? ['continue', name] : ['run', sentence, ...flags]), '--trust', '--until', 'intake']
  })
  return joinIn(person, change)
}

const finish = (person, label, { name }, until = 'review-pr') =>
  person.does(label, () => ['continue', name, '--trust', '--until', until])

/** The stages that the history does not show entered as often as the status says. */
function untoldIn({ worktree, name }) {
  const folder = join(worktree, 'fab/changes', name)
  const entered = parseEvents(historyText(folder)).flatMap(({ event, stage }) =>
    event === 'stage-transition' ? stage : [],
  )
  const { iterations } = readStatus(folder)
  return Object.keys(iterations).filter(
    (stage) => entered.filter((each) => each === stage).length !== iterations[stage],
  )
}

function chargedTurns({ env }) {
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
function shipped(project, { json: change }) {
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
    isTopicTyped: project.remoteGit('show', `${branch}:docs/memory/greetings/tone.md`).includes('type: memory'),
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

const SHIPPED = {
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
const FEATURE = 'feat: make the greeting friendlier (ID)'
const STATUS = 'chore: record the status of ID'

// Enough for Slipway to split its copy of the index, and to glance where it would otherwise look at every file.
const MANY_FILES = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`lib/file${n}.txt`, `${n}\n`]))

const light = {
  project: { settings: VERIFY, files: MANY_FILES },
  jobs: { intake: 1, plan: 1, apply: 1, review: 1, hydrate: 2 },
  async play(person) {
    const change = await begin(person, SENTENCE, '--light')
    return shipped(person.project, await finish(person, 'continue', change))
  },
  end: {
    ...SHIPPED,
    code: { 'apply-1.js': HALF, 'greet.js': exporting('hello'), 'mine.js': '// By a person' },
    commits: [FEATURE, STATUS],
  },
}

const full = {
  jobs: { intake: 1, plan: 1, 'review-plan': 1, apply: 3, review: 4, hydrate: 1, triage: 1 },
  project: { settings: { slipway: { review_plan: true } } },
  async play(person) {
    const { project } = person
    // With a hook, a commit goes through `git commit`.
    writeFiles(project.root, { '.git/hooks/commit-msg': '#!/bin/sh\n' })
    const change = await begin(person, SENTENCE, '--full')
    await finish(person, 'continue', change, 'ship')
    addComment(project, 'fix: say it twice')
    const user = { login: 'reviewer', type: 'User' }
    project.github.repository.comment(project.github.pulls[0], 'conversation', { body: 'skip: use Rust', user })
    return shipped(project, await finish(person, 'comments', change))
  },
  end: {
    ...SHIPPED,
    code: {
      ...{ 'apply-1.js': HALF, 'apply-2.js': HALF, 'apply-3.js': HALF },
      ...{ 'greet.js': exporting('hello twice'), 'mine.js': '// By a person' },
    },
    commits: [FEATURE, STATUS, 'fix: address review feedback from @reviewer (ID)'],
    replies: ['Fixed', 'Skipped'],
    verdicts: ['fail', 'pass', 'pass'],
    repairs: ['fix-code', 'fix-code'],
  },
}

const rounds = {
  jobs: { intake: 1, slice: 1, implement: 1, fix: 1, review: 4, 'deep-review': 1, hydrate: 1 },
  async play(person) {
    // A worker that is cut off spends its round, so the budget has room for that.
    const change = await begin(person, SENTENCE, '--rounds', '--budget', '12', '--persist', 'push')
    return shipped(person.project, await finish(person, 'continue', change))
  },
  end: {
    ...SHIPPED,
    code: {
      ...{ 'implement-1.js': HALF, 'fix-1.js': HALF, 'mine.js': '// By a person' },
      'part-1.js': exporting('hello'),
    },
    commits: ['feat: part 1 greets (ID)', FEATURE, STATUS],
  },
}

const deep = {
  project: { settings: VERIFY },
  jobs: { 'review-risk': 1, 'review-comprehension': 1, review: 2, 'review-deletions': 1, 'review-verification': 1 },
  async play(person) {
    const { project } = person
    commitBranch(project, { 'src/greet.js': `${exporting('curt')}\n` })
    project.git('push', 'origin', 'feature')
    const pull = openPullFor(project, 'feature')
    const kept = join(project.root, '.git/slipway/kept-reviews')
    const worktrees = () => lines(project.git('worktree', 'list')).length
    const ask = () => {
      const [id] = existsSync(kept) ? readdirSync(kept) : []
      // Once a review has its verdict and has cleared up, it is over, and to ask again is to order a second one.
      const isOver =
        id && worktrees() === 1 && readFileSync(join(kept, id, 'review.json'), 'utf8').includes('"state": "examined"')
      return isOver ? ['reviews', 'show', id] : ['review', 'feature', '--deep', '--trust']
    }
    const { json: review } = await person.does('review', ask, ({ json }) => Boolean(json?.verdict))
    await person.does('confirm', () => ['reviews', 'confirm', review.id, review.findings[0].id])
    await person.does('post', () => ['reviews', 'post', review.id, '--yes'])
    return {
      reviews: readdirSync(kept).length,
      judged: openRunRecord(placesOf(project), review.id).data.jobs.flatMap(({ state, outcome }) =>
        state === 'done' ? outcome : [],
      ),
      verdict: review.verdict,
      findings: review.findings.map(({ path, issue }) => `${path}: ${issue}`),
      posted: [pull.reviews.length, pull.inline.length],
      worktrees: worktrees(),
    }
  },
  end: {
    reviews: 1,
    verdict: 'fail',
    findings: ['src/greet.js: It is short.'],
    posted: [1, 1],
    worktrees: 1,
    judged: ['accepted', 'accepted', 'rejected', 'accepted', 'accepted', 'accepted'],
  },
}

const archive = {
  project: { files: { '.gitignore': '.env\n', 'src/old.js': '// Old\n' } },
  jobs: { apply: 1 },
  async play(person) {
    const { project } = person
    const { json: change } = await project.runPlanned('--until', 'apply')
    const { name, worktree } = change
    const git = (...args) => project.gitIn(worktree, ...args)
    writeFiles(worktree, { 'src/committed.js': '// Committed\n' })
    git('add', 'src/committed.js')
    git('commit', '--message=By hand')
    writeFiles(worktree, { ...MINE, '.env': 'KEY=made-up\n', 'README.md': '# Staged\n' })
    git('add', 'README.md')
    git('rm', '--quiet', 'src/old.js')
    writeFiles(worktree, { 'README.md': '# Not staged\n' })
    const standing = () => [git('rev-parse', 'HEAD'), git('diff', '--cached'), git('diff'), git('status', '-s', 'src')]
    const before = standing()

    person.keepsNotesIn(join(worktree, 'fab/changes', name))
    await person.does('abandon', () => ['abandon', name, '--force'])
    const leftBehind = readdirSync(join(worktree, '..'))
    const { json: restored } = await person.does('restore', () => ['restore', name])
    expect(standing()).toEqual(before)

    const finished = '260101-done-greet'
    const stages = ['intake', 'apply', 'review', 'hydrate', 'ship', 'review-pr']
    project.write({
      [`fab/changes/${finished}/.status.yaml`]: `progress:\n${stages.map((stage) => `  ${stage}: done\n`).join('')}`,
      [`fab/changes/${finished}/intake.md`]: '# Intake: Greet\n',
      'fab/backlog.md': '- [ ] [done] 2026-01-01: Greet\n',
    })
    const read = (path) => readFileSync(join(project.root, path), 'utf8')
    const timesIndexed = () => read('fab/changes/archive/index.md').split(finished).length - 1
    await person.does('archive in the checkout', () => ['archive', finished])
    const archived = [timesIndexed(), read('fab/backlog.md').slice(0, 5)]
    await person.does('restore in the checkout', () => ['restore', finished])
    return {
      leftBehind,
      isArchived: (restored.card ?? restored).archived,
      ignored: readFileSync(join(worktree, '.env'), 'utf8'),
      owesSetup: project.record(change).setupOwed,
      archived,
      restored: [timesIndexed(), existsSync(join(project.root, 'fab/changes', finished, 'intake.md'))],
    }
  },
  end: {
    ...{ leftBehind: [], isArchived: false, ignored: 'KEY=made-up\n', owesSetup: true },
    ...{ archived: [1, '- [x]'], restored: [0, true] },
  },
}

const conflict = {
  project: { remote: 'local', settings: VERIFY },
  jobs: { apply: 2, review: 2, hydrate: 1 },
  async play(person) {
    const { project } = person
    const { git } = project
    const { json: change } = await project.runPlanned()
    const { name, id, worktree } = change
    const shippedAt = git('rev-parse', name)
    project.write({ 'src/greet.js': `${exporting('howdy')}\n`, 'src/theirs.js': '// On main\n' })
    git('add', '--all')
    git('commit', '--message=Say howdy')
    git('push', 'origin', 'main')
    person.keepsNotesIn(join(worktree, 'fab/changes', name))

    const merge = () => {
      // Slipway cannot tell what a person has done to a merge that it left open, so they end it, as it advises.
      if (existsSync(join(project.root, '.git/MERGE_HEAD'))) git('merge', '--abort')
      return [project.record(change).merged ? 'show' : 'merge', name]
    }
    await person.does('try to merge', merge, ({ json }) => json?.error?.includes('--repair'))
    const checkout = git('status', '--short')
    // Once the base is in, the card no longer offers a repair.
    const offersRepair = async () => (await project.start(['show', name]).ended).stdout.includes('--repair')
    await person.does('repair', async () => [
      'continue',
      name,
      (await offersRepair()) ? '--repair' : '--until=review-pr',
    ])
    await person.does('merge', merge)
    const files = lines(git('ls-tree', '--name-only', 'main:src'))
    return {
      checkout: [checkout, git('status', '--short')],
      merged: project.record(change).merged,
      conflicts: [...new Set(project.jobs('apply').flatMap(({ packet }) => packet.rework?.merge.conflicts ?? []))],
      markers: [...new Set(person.journal.read('markers'))],
      code: Object.fromEntries(files.map((file) => [file, git('show', `main:src/${file}`)])),
      states: Object.values(readStatus(join(project.root, 'fab/changes', name)).progress).join(' '),
      commits: lines(git('log', '--first-parent', '--reverse', '--format=%s', `${shippedAt}..main`)).map((subject) =>
        subject.replace(name, 'CHANGE').replace(id, 'ID'),
      ),
      isBranchAsPushed: git('rev-parse', name) === project.remoteGit('rev-parse', name),
      repairs: project.record(change).repairs.feedback,
      untold: untoldIn(change),
    }
  },
  end: {
    ...{ checkout: ['', ''], merged: true, conflicts: ['src/greet.js'], markers: [3] },
    code: { 'apply-1.js': HALF, 'apply-2.js': HALF, 'greet.js': exporting('hello'), 'theirs.js': '// On main' },
    states: 'done done done done done skipped',
    commits: ["Merge branch 'main' into CHANGE", STATUS],
    ...{ isBranchAsPushed: true, repairs: ['fix-code'], untold: [] },
  },
}

const mended = {
  project: { settings: VERIFY },
  jobs: { apply: 3, review: 3, hydrate: 1 },
  async play(person) {
    const { project } = person
    const { json: change } = await project.runPlanned()
    const { name, worktree } = change
    person.keepsNotesIn(join(worktree, 'fab/changes', name))
    const repair = (label) => person.does(label, () => ['pr', name, '--repair'])

    failCheck(project, name, 'Expected hello twice')
    await repair('check')
    const afterCheck = project.remoteGit('show', `${name}:src/greet.js`)
    const main = pushAsOther(project, 'main', {
      'src/greet.js': `${exporting('howdy')}\n`,
      'src/theirs.js': '// On main\n',
    })
    const { commits, ...end } = shipped(project, await repair('conflict'))
    return {
      ...end,
      commits: commits.map((subject) => subject.replace(/ into .*/, '')),
      afterCheck,
      hasMain: project.remoteGit('merge-base', 'main', name) === main,
      markers: [...new Set(person.journal.read('markers'))],
      troubles: project
        .record(change)
        .troubles.map(({ kind, state }) => `${kind} ${state === 'open' ? state : 'closed'}`),
    }
  },
  end: {
    ...SHIPPED,
    // A `pr --repair` that comes after the repair's review starts the count again, so that depends on the kills.
    repairs: expect.any(Array),
    code: { 'apply-1.js': HALF, 'apply-2.js': HALF, 'apply-3.js': HALF, 'greet.js': exporting('hello') },
    commits: [FEATURE, STATUS, 'fix: address 1 failed check (ID)', "Merge branch 'main'"],
    verdicts: ['pass', 'pass', 'pass'],
    ...{ afterCheck: exporting('hello twice'), hasMain: true, markers: [3] },
    troubles: ['check closed', 'merge closed'],
  },
}

const stack = {
  project: { settings: VERIFY },
  jobs: { intake: 1, plan: 1, apply: 1, review: 2, hydrate: 2 },
  async play(person) {
    const { project } = person
    const { json: lower } = await project.runWritten()
    const upper = await begin(person, SENTENCE, '--light', '--on', lower.name)
    await finish(person, 'continue', upper)
    const targets = () => project.github.pulls.map(({ fields }) => fields.base.ref.replace(lower.name, 'LOWER'))
    const whileStacked = targets()
    const shippedAt = project.remoteGit('rev-parse', upper.name)

    pushAsOther(project, 'main', { 'src/theirs.js': '// On main\n' })
    await person.does('ready', () => ['pr', lower.name, '--ready'])
    // The command that merges the lower change moves the upper one too. After a kill, that one is continued.
    await person.does(
      'merge',
      () => (project.record(lower).merged ? ['continue', upper.name] : ['merge', lower.name, '--method', 'squash']),
      ({ code }) => code === 0 && project.record(upper).error === null,
    )
    const ended = await project.slipway('show', upper.name)
    const { changes, states, code, pulls, isBranchAsPushed, verdicts, repairs, litter, untold } = shipped(
      project,
      ended,
    )
    const { stackedOn, notices } = ended.json
    return {
      ...{ changes, states, code, pulls, isBranchAsPushed, verdicts, repairs, litter, untold, stackedOn },
      targets: [whileStacked, targets()],
      since: lines(project.remoteGit('log', '--first-parent', '--format=%s', `${shippedAt}..${upper.name}`)).map(
        (subject) => subject.replace(/ into .*/, ''),
      ),
      hasMain: project.remoteGit('merge-base', 'main', upper.name) === project.remoteGit('rev-parse', 'main'),
      told: notices.filter((notice) => notice.includes('has merged')).length,
      uncharged: project.record(lower).jobs.length + project.record(upper).jobs.length - chargedTurns(project),
    }
  },
  end: {
    ...{ changes: 2, states: SHIPPED.states, pulls: 2, isBranchAsPushed: true, stackedOn: null },
    code: light.end.code,
    ...{ verdicts: ['pass', 'pass'], repairs: [], litter: [], untold: [], uncharged: 0 },
    targets: [
      ['main', 'LOWER'],
      ['main', 'main'],
    ],
    ...{ since: ["Merge branch 'main'"], hasMain: true, told: 1 },
  },
}

/** What a team finds on each issue. */
const onIssues = ({ github }) =>
  github.issues.map(({ fields, body, labels, assignees, comments, linkedPulls }) => {
    const describe = (text) => {
      if (tieIn(text)) return `${tieIn(text).kind} ${tieIn(text).round}: ${lines(text)[1].split(': ')[1]}`
      if (!isPlanText(text)) return text
      const { steps, blocked } = parseBody(text)
      return `${blocked ? 'blocked ' : ''}plan: ${steps.map(({ status }) => status).join(' ')}`
    }
    const texts = [body, ...comments.map((comment) => comment.body)].map(describe)
    return { state: fields.state, labels: labels.toSorted(), assignees, texts, pulls: linkedPulls.length }
  })

const TRACKED = { settings: { slipway: { verify: [ACCEPTANCE], watch: false } } }
const OWNED = { assignees: [LOGIN], pulls: 1 }

const issue = {
  project: TRACKED,
  jobs: { intake: 1, plan: 2, 'review-plan': 2, apply: 2, review: 3, hydrate: 1 },
  async play(person) {
    const { project } = person
    const { number } = openReport(project)
    const run = (label, until) => person.does(label, () => ['run', '--issue', `${number}`, '--trust', '--until', until])
    const { name } = joinIn(person, (await run('run', 'intake')).json)
    const atPull = shipped(project, await run('run again', 'review-pr'))
    const branches = project.pushedBranches()
    await person.does('ready', () => ['pr', name, '--ready'])
    await person.does('merge', () => ['merge', name])
    person.checkNotes()
    await person.does('archive', () => ['archive', name])
    const { archived } = (await project.slipway('show', name)).json
    return { ...atPull, branches, archived, issues: onIssues(project) }
  },
  end: {
    ...SHIPPED,
    code: { 'apply-1.js': HALF, 'apply-2.js': HALF, 'greet.js': exporting('hello'), 'mine.js': '// By a person' },
    commits: ['feat: resolve issue #\u20601 of acme/widgets (ID)', STATUS],
    verdicts: ['fail', 'pass'],
    repairs: ['fix-code'],
    branches: ['1-greeting-curt'],
    archived: true,
    issues: [
      {
        ...{ ...OWNED, state: 'closed', labels: ['plan'] },
        texts: [
          'It only says hi.',
          'plan: done done',
          'plan 1: repair',
          'plan 2: pass',
          'code 1: fixes-required',
          'code 2: pass',
        ],
      },
    ],
  },
}

const publish = {
  project: TRACKED,
  jobs: { intake: 1, plan: 1, 'review-plan': 1, asking: 1, apply: 1, review: 1, hydrate: 1 },
  async play(person) {
    const { project } = person
    const change = await begin(person, SENTENCE, '--publish')
    const onward = ['continue', change.name, '--trust', '--until', 'review-pr']
    // Once a run has ended on its question, to continue is to ask for another try.
    const hasEnded = ({ need, runningIn }) => need !== null && runningIn === null
    const { json: asking } = await person.does(
      'continue',
      () => (hasEnded(project.record(change)) ? ['show', change.name] : onward),
      ({ json }) => json?.need?.kind === 'blocked',
    )
    const whileBlocked = onIssues(project).map(({ labels, texts }) => [labels, texts])
    const saved = lines(project.remoteGit('diff', '--name-only', 'main', asking.branch, '--', 'src'))
    const isAsking = async () => (await project.slipway('show', change.name)).json.need?.kind === 'blocked'
    const ended = await person.does('answer', async () => [
      ...onward,
      ...((await isAsking()) ? ['--answer', 'English'] : []),
    ])
    const answers = project.record(change).guidance.map(({ said }) => said)
    return {
      ...shipped(project, ended),
      whileBlocked,
      saved,
      answers,
      branches: project.pushedBranches(),
      issues: onIssues(project),
    }
  },
  end: {
    ...SHIPPED,
    code: { 'apply-1.js': HALF, 'greet.js': exporting('hello'), 'mine.js': '// By a person' },
    commits: [FEATURE, STATUS],
    whileBlocked: [
      [
        ['plan', 'plan:blocked'],
        ['blocked plan: blocked planned', 'plan 1: pass'],
      ],
    ],
    saved: ['src/mine.js'],
    answers: ['English'],
    branches: ['1-make-greeting-friendlier'],
    issues: [
      {
        ...OWNED,
        state: 'open',
        labels: ['plan', 'plan:ongoing'],
        texts: ['plan: done done', 'plan 1: pass', 'code 1: pass'],
      },
    ],
  },
}

const OLD_GOAL = 'People are greeted warmly.'
const NEW_GOAL = 'People are greeted by name.'

/** How a change ends whose goal was rewritten on its issue. */
function withNewGoal({ project, journal }, plan, ended) {
  const { name, branch } = ended.json
  const pushed = project.remoteGit('show', `${branch}:fab/changes/${name}/plan-issue.md`)
  const { changes, states, pulls, verdicts, litter, untold, uncharged } = shipped(project, ended)
  return {
    ...{ changes, states, pulls, verdicts, litter, untold, uncharged },
    hasNewGoal: [plan.body, pushed, journal.read('planReviewed').at(-1)].map((text) => text.includes(NEW_GOAL)),
    told: project.record({ name }).guidance.length,
    issues: onIssues(project),
  }
}

const replanned = {
  project: TRACKED,
  jobs: { 'review-plan': 2, apply: 2, review: 2, hydrate: 1 },
  async play(person) {
    const { project } = person
    const plan = openPlan(project, { openQuestions: '- Is one greeting enough?' }, { author: LOGIN })
    const run = (label, until) =>
      person.does(label, () => ['run', '--issue', `${plan.number}`, '--trust', '--until', until])
    person.keepsNotesOn(plan)
    await run('run', 'review')
    plan.edit({ body: plan.body.replace(OLD_GOAL, NEW_GOAL) })
    return withNewGoal(person, plan, await run('run again', 'review-pr'))
  },
  end: {
    ...{ changes: 1, states: SHIPPED.states, pulls: 1, litter: [], untold: [], uncharged: 0 },
    ...{ verdicts: ['pass', 'pass'], hasNewGoal: [true, true, true], told: 1 },
    issues: [
      {
        ...{ ...OWNED, state: 'open', labels: ['plan', 'plan:ongoing'] },
        texts: ['plan: done done', 'plan 1: pass', 'code 1: pass', 'plan 2: pass', 'code 2: pass'],
      },
    ],
  },
}

const UNWANTED_GOAL = 'People are sent away.'
const LOCAL_GOAL = 'People are greeted in verse.'

const disputed = {
  project: TRACKED,
  jobs: replanned.jobs,
  async play(person) {
    const { project } = person
    const plan = openPlan(project, {}, { author: 'stranger' })
    const { json: change } = await runIssue(project, plan, '--until', 'review')
    const folder = join(change.worktree, 'fab/changes', change.name)
    person.keepsNotesIn(folder)
    const onward = (until) => ['continue', change.name, '--until', until]
    // A question is known by what a yes to it does.
    const [CONSENT, CLASH] = ['Take the edit in', "Take GitHub's"]
    const asks = (yes) => (ended) => ended.json?.need?.yes === yes
    const answer = (yes, flag, until) => () => [
      ...onward(until),
      ...(project.record(change).need?.yes === yes ? [flag] : []),
    ]

    plan.edit({ body: plan.body.replace(OLD_GOAL, UNWANTED_GOAL) })
    await person.does('asked', () => onward('review'), asks(CONSENT))
    await person.does('decline', answer(CONSENT, '--decline', 'review'))
    const isPutBack = plan.body.includes(OLD_GOAL)

    const own = readFileSync(join(folder, 'plan-issue.md'), 'utf8')
    writeFiles(folder, { 'plan-issue.md': own.replace(OLD_GOAL, LOCAL_GOAL) })
    plan.edit({ body: plan.body.replace(OLD_GOAL, NEW_GOAL) })
    await person.does('asked again', () => onward('review-pr'), asks(CONSENT))
    await person.does('consent', answer(CONSENT, '--approve', 'review-pr'), asks(CLASH))
    const ended = await person.does('choose', answer(CLASH, '--approve', 'review-pr'))
    const kept = ended.json.notices.flatMap((notice) => /gave way, and is kept in (.*)/.exec(notice)?.[1] ?? [])
    return {
      ...withNewGoal(person, plan, ended),
      isPutBack,
      keptGoals: kept.map((path) => /^People are .*/m.exec(readFileSync(path, 'utf8'))[0]),
    }
  },
  end: { ...replanned.end, isPutBack: true, keptGoals: [UNWANTED_GOAL, LOCAL_GOAL] },
}

const pane = {
  jobs: { apply: 1, review: 1, hydrate: 2 },
  async play(person) {
    const { project } = person
    project.configureWithScreen({ ...VERIFY, dispatch: { mode: 'pane' } })
    project.signal('trusted')
    const change = project.planChange()
    const { json: opened } = await finish(person, 'apply', change, 'apply')
    joinIn(person, opened)
    const end = shipped(project, await finish(person, 'continue', change))
    const typed = lines(readFileSync(join(project.base, 'typed'), 'utf8'))
    return { ...end, inPanes: [...new Set(typed.map((line) => /\d+-(\w+)\/prompt\.md$/.exec(line)[1]))] }
  },
  end: { ...light.end, inPanes: ['apply', 'hydrate'] },
}

const EDITED = ['src/tracked.js', 'src/mine.js']

/** Where each line that the person wrote has got to. */
function fatesOfEdits({ project, journal, edits, heard }, { name, branch, worktree }) {
  const textAt = (commit, path) =>
    project.git('ls-tree', commit, path) ? project.git('show', `${commit}:${path}`) : ''
  const told = [heard, ...project.record({ name }).notices].join('\n')
  const snapshots = new Set(told.match(/(?<=Snapshot |--source=)[\da-f]{7,}/g))
  // The diff that the last reviewer was given, file by file.
  const reviewed = journal.read('reviewed').at(-1).split(/^=== /m)
  const fates = { lost: [], unreviewed: [] }
  for (const path of EDITED) {
    const pushed = textAt(project.remoteGit('rev-parse', branch), path)
    const here = existsSync(join(worktree, path)) ? readFileSync(join(worktree, path), 'utf8') : ''
    const kept = [here, pushed, ...[...snapshots].map((commit) => textAt(commit, path))].join('\n')
    const seen = reviewed.find((part) => part.startsWith(`"${path}"`)) ?? ''
    for (const line of edits) {
      if (!kept.includes(line)) fates.lost.push(`${path}: ${line}`)
      if (pushed.includes(line) && !seen.includes(line)) fates.unreviewed.push(`${path}: ${line}`)
    }
  }
  return fates
}

const edits = {
  project: { settings: VERIFY, files: { 'src/tracked.js': '// From the start\n' } },
  jobs: { intake: 1, plan: 1, apply: 1, review: 1, hydrate: 2 },
  // An answer holds only for the code that it was given for, so each edit may cost the job in hand, and a review.
  moreJobs: ({ edits: { length } }) => ({ plan: length, apply: length, review: length, hydrate: 2 * length }),
  async play(person) {
    const { project } = person
    const { json: change } = await project.run('--light', '--until', 'intake')
    person.editsCodeIn(change.worktree, EDITED)
    const { changes, states, code, pulls, litter, uncharged } = shipped(
      project,
      await finish(person, 'continue', change),
    )
    const byWorkers = Object.keys(code).filter((file) => !EDITED.includes(`src/${file}`) && !/^apply-/.test(file))
    return { changes, states, pulls, litter, uncharged, byWorkers, ...fatesOfEdits(person, change) }
  },
  end: {
    ...{ changes: 1, states: SHIPPED.states, pulls: 1, litter: [], uncharged: 0 },
    ...{ byWorkers: ['greet.js'], lost: [], unreviewed: [] },
  },
}

export const SCENARIOS = {
  ...{ light, full, rounds, deep, archive, conflict, mended, stack },
  ...{ issue, publish, replanned, disputed, pane, edits },
}
