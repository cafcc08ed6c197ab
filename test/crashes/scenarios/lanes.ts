// A change in each lane, a deep review, and the archive.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { openRunRecord } from '../../../main/review/deep/run-record'
import { commitBranch, placesOf } from '../../support/deep-review'
import { SENTENCE, writeFiles } from '../../support/project'
import { addComment, openPullFor } from '../../support/pull-events'
import {
  begin,
  exporting,
  FEATURE,
  finish,
  HALF,
  joinIn,
  lines,
  MINE,
  shipped,
  SHIPPED,
  STATUS,
  VERIFY,
} from './common'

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

/** A deep review of a branch, which is then posted. */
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

/** Abandon, archive and restore. */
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

/** From apply to the pull request, with writers on their own screens. */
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

/**
 * Each line that a person writes must end in the worktree, on the pushed branch, or in a snapshot that Slipway has
 * named. One that was pushed must be in the last reviewer's diff.
 */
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

export const IN_LANES = { light, full, rounds, deep, archive, pane, edits }
