// What comes after ship: conflicts, repairs and stacks.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { readStatus } from '../../../main/changes/status'
import { isRunning } from '../../support/process'
import { SENTENCE } from '../../support/project'
import { addComment, failCheck, pushAsOther } from '../../support/pull-events'
import {
  begin,
  chargedTurns,
  exporting,
  FEATURE,
  finish,
  HALF,
  lines,
  shipped,
  SHIPPED,
  STATUS,
  untoldIn,
  VERIFY,
} from './common'

/** A local merge that conflicts, its repair, and the merge. */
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

/** `pr --repair` of a failed check, and then of a conflict. */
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

/** `slipway watch` repairs a failed check, and then answers a comment. */
const watched = {
  project: { settings: { slipway: { ...VERIFY.slipway, watch_seconds: 0.1 } } },
  jobs: { apply: 3, review: 3, hydrate: 1, triage: 1 },
  async play(person) {
    const { project } = person
    const { json: change } = await project.runPlanned()
    const folder = join(change.worktree, 'fab/changes', change.name)
    person.keepsNotesIn(folder)

    const [pull] = project.github.pulls
    const happenings = [
      () => failCheck(project, change.name, 'Expected hello twice'),
      () => addComment(project, 'fix: say it twice'),
      // This is what ends the watch.
      () => (pull.fields.state = 'closed'),
    ]
    // Each comes once the repair of the one before is over.
    let happened = 0
    const world = setInterval(() => {
      const { runningIn, reviews } = project.record(change)
      const isOver = !(runningIn && isRunning(runningIn)) && readStatus(folder).progress['review-pr'] === 'done'
      if (isOver && reviews.length > happened) happenings[happened++]?.()
    }, 20)
    const watch = async () => {
      // A worker that dies stops its run, and that is the person's to continue.
      if (project.record(change).error) await finish(person, 'continue', change)
      return ['watch', change.name]
    }
    await person.does('watch', watch).finally(() => clearInterval(world))
    return shipped(project, await project.slipway('show', change.name))
  },
  end: {
    ...SHIPPED,
    code: { 'apply-1.js': HALF, 'apply-2.js': HALF, 'apply-3.js': HALF, 'greet.js': exporting('hello twice') },
    commits: [FEATURE, STATUS, 'fix: address 1 failed check (ID)', 'fix: address review feedback from @reviewer (ID)'],
    ...{ verdicts: ['pass', 'pass', 'pass'], repairs: ['fix-code', 'fix-code'], replies: ['Fixed'] },
  },
}

/** A change on another, which moves to the default branch when that one is squashed. */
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
    code: { 'apply-1.js': HALF, 'greet.js': exporting('hello'), 'mine.js': '// By a person' },
    ...{ verdicts: ['pass', 'pass'], repairs: [], litter: [], untold: [], uncharged: 0 },
    targets: [
      ['main', 'LOWER'],
      ['main', 'main'],
    ],
    ...{ since: ["Merge branch 'main'"], hasMain: true, told: 1 },
  },
}

/** `--unstack`, once the pull request below is closed. */
const unstacked = {
  project: { settings: VERIFY },
  jobs: { intake: 1, plan: 1, apply: 1, review: 3, hydrate: 2 },
  async play(person) {
    const { project } = person
    const lower = project.writeChange({ 'src/lower.js': '// Given up\n' })
    await project.finish(lower, '--trust')
    const { json: upper } = await project.run('--light', '--on', lower.name)
    person.keepsNotesIn(join(upper.worktree, 'fab/changes', upper.name))
    project.github.pulls[0].fields.state = 'closed'
    await project.slipway('pr', lower.name)

    const leave = () => ['continue', upper.name, project.record(upper).stackedOn ? '--unstack' : '--until=review-pr']
    const ended = await person.does('unstack', leave)
    const { states, code, pulls, isBranchAsPushed, verdicts, litter, untold } = shipped(project, ended)
    return {
      ...{ states, code, pulls, isBranchAsPushed, verdicts, litter, untold },
      target: project.github.pulls[1].fields.base.ref,
      hasLower: project.remoteGit('diff', '--name-only', 'main', upper.name).includes(lower.name),
      commits: lines(project.remoteGit('log', '--format=%s', `${lower.name}..${upper.name}`)).length,
      told: ended.json.notices.filter((notice) => notice.startsWith('It has left')).length,
    }
  },
  end: {
    ...{ states: SHIPPED.states, pulls: 2, isBranchAsPushed: true, litter: [], untold: [] },
    code: { 'apply-1.js': HALF, 'greet.js': exporting('hello') },
    ...{ verdicts: ['pass', 'pass'], target: 'main', hasLower: false, commits: 3, told: 1 },
  },
}

export const AFTER_SHIP = { conflict, mended, watched, stack, unstacked }
