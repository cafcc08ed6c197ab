// A change that an issue tracks.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isPlanText, parseBody } from '../../../main/plans/body/parse'
import { tieIn } from '../../../main/plans/records/tie'
import { LOGIN } from '../../support/github'
import { openPlan, openReport, runIssue } from '../../support/issues'
import { ACCEPTANCE } from '../../support/plan-text.mjs'
import { SENTENCE, writeFiles } from '../../support/project'
import { begin, exporting, FEATURE, HALF, joinIn, lines, shipped, SHIPPED, STATUS } from './common'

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

/** `run --issue`, with a repair of the plan and one of the code, the merge and the archive. */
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

/** `run --publish`, with a question that blocks the issue and has its work pushed. */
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

/** A person rewrites the goal on GitHub once the code has passed review. */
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

/** An outsider's two edits of the plan: one is declined, and one conflicts and is approved. */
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

/** A plan is broken on GitHub and put back, and then blocked there and let go. */
const broken = {
  project: TRACKED,
  jobs: { 'review-plan': 1, apply: 1, review: 1, hydrate: 1 },
  async play(person) {
    const { project } = person
    const plan = openPlan(project, {}, { author: LOGIN })
    const { json: change } = await runIssue(project, plan, '--until', 'apply')
    person.keepsNotesIn(join(change.worktree, 'fab/changes', change.name))
    const onward = (until) => ['continue', change.name, '--until', until]
    const settle = async (label, edit, until) => {
      plan.edit(edit)
      await person.does(
        label,
        () => onward(until),
        ({ json }) => json?.need?.kind === 'approval',
      )
      const approval = () => (project.record(change).need ? ['--approve'] : [])
      return person.does(`${label}, and approve`, () => [...onward(until), ...approval()])
    }

    await settle('broken', { body: plan.body.replace('## Steps', 'Steps, by a person') }, 'review')
    const ended = await settle(
      'blocked',
      { labels: ['plan', 'plan:blocked'], body: plan.body.replace('questions\n\nNone', 'questions\n\nBlocked: Legal') },
      'review-pr',
    )
    const { changes, states, pulls, verdicts, litter, untold, uncharged } = shipped(project, ended)
    return { changes, states, pulls, verdicts, litter, untold, uncharged, issues: onIssues(project) }
  },
  end: {
    ...{ changes: 1, states: SHIPPED.states, pulls: 1, verdicts: ['pass'], litter: [], untold: [], uncharged: 0 },
    issues: publish.end.issues,
  },
}

export const ON_ISSUES = { issue, publish, replanned, disputed, broken }
