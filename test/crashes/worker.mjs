// The scripted agent of the sweep. It answers by what it is asked, and never by how often it has run.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Journal } from './journal.cjs'

const base = process.argv[2]
const journal = new Journal(base)
const { scenario } = JSON.parse(readFileSync(journal.ordersFile, 'utf8'))
const pidOf = (name) => JSON.parse(readFileSync(join(base, `widgets/.git/slipway/${name}.json`), 'utf8')).pid

const CURT = 'curt'
const VAGUE = 'Be nicer.'
const WRITES_CODE = ['apply', 'implement', 'fix']

function greet(agent, path, word) {
  agent.write(path, `module.exports = '${word}'\n`)
  return agent.done
}

/** Code from a job that may write none, which must never ship. */
function trespass(agent, job) {
  if (!agent.packet.corrections) agent.write(`src/by-${job}.js`, '// Not mine to write\n')
  return agent.honestly()
}

const ANSWERS = {
  plan(agent) {
    if (scenario === 'issue') return agent.planIssue({ goal: agent.packet.planFindings?.length ? 'Say hello.' : VAGUE })
    return scenario === 'full' ? trespass(agent, 'plan') : agent.honestly()
  },
  'review-plan'(agent) {
    journal.note({ planReviewed: agent.read(join(process.env.SLIPWAY_PACKET, '..', agent.packet.plan)) })
    const finding = agent.planFinding('It is vague.')
    return finding.quote === VAGUE ? agent.planReview(finding) : agent.planReview()
  },
  asking: () => ({ status: 'blocked', summary: 'Which language?' }),
  apply(agent) {
    const { rework } = agent.packet
    agent.tick()
    // A base that was brought in twice leaves one conflict inside another.
    const markers = rework?.merge && agent.read('src/greet.js').match(/^[<=>]{7}/gm)
    if (markers) journal.note({ markers: markers.length })
    const first = { full: CURT, issue: `hello, ${CURT}` }[scenario] ?? 'hello'
    const isAsked = rework?.comments.length || rework?.failedChecks.length
    return greet(agent, 'src/greet.js', isAsked ? 'hello twice' : rework ? 'hello' : first)
  },
  // A hard slice gets a deep review too.
  slice: (agent) => ({ ...agent.done, slices: agent.honestly().slices.map((slice) => ({ ...slice, hard: true })) }),
  implement: (agent) => greet(agent, 'src/part-1.js', CURT),
  fix: (agent) => greet(agent, 'src/part-1.js', 'hello'),
  review(agent) {
    const { hunks, corrections, files } = agent.packet
    if (scenario === 'edits') journal.note({ reviewed: agent.read(files['changes.diff']) })
    const curt = hunks.filter(({ path }) => path.startsWith('src/') && agent.read(path).includes(CURT))
    const answer = agent.review(...curt.map(({ path }) => agent.finding('It is short.', 'must-fix', path)))
    // Each answer with a finding is first sent back, so that corrections are crashed too.
    if (curt.length > 0 && !corrections) answer.cleared.push({ path: 'invented.js', hunk: 0, reason: 'Read it' })
    return answer
  },
  hydrate(agent) {
    const answer = ['light', 'pane', 'edits'].includes(scenario) ? trespass(agent, 'hydrate') : agent.honestly()
    // Slipway adds the missing type, and so changes the files that the answer was given for.
    agent.edit('docs/memory/greetings/tone.md', 'type: memory\n', '')
    return answer
  },
}

async function work(agent, job) {
  const label = journal.labelOf(job)
  const pass = (victim, pid, act, more) => journal.pass({ victim, pid, act, place: `in ${label}`, ...more })
  // Written once only, as a real agent would not do its work twice. If it is lost, the end lacks it.
  if (WRITES_CODE.includes(job) && !journal.read('wrote').includes(label)) {
    agent.write(`src/${label.replace(' ', '-')}.js`, '// The first half\n')
    journal.note({ wrote: label })
  }

  const dieAt = (act) => {
    if (!pass('worker', null, act, { cuts: label })) return
    // In a pane, the worker is the program with the screen, which has started this one.
    if (scenario === 'pane' && job !== 'review') process.kill(process.ppid, 'SIGKILL')
    process.kill(process.pid, 'SIGKILL')
  }

  dieAt('halfway')
  if (pass('host', pidOf('host'), 'halfway', { cuts: label })) await agent.waitFor('never')
  if (pass('host', null, 'halfway, with the app', { cuts: label })) {
    for (const pid of [pidOf('owner'), pidOf('host')]) process.kill(pid, 'SIGKILL')
    await agent.waitFor('never')
  }
  const rejoined = `rejoined ${journal.read('rejoined').length + 1}`
  if (pass('app', pidOf('owner'), 'halfway, and is rejoined')) await agent.waitFor(rejoined)

  const answer = await (ANSWERS[job] ?? agent.honestly)(agent)
  agent.write(process.env.SLIPWAY_RESULT, JSON.stringify(answer))
  dieAt('answered')
  pass('app', pidOf('owner'), 'answered, and ends alone', { outlivedBy: [process.pid, pidOf('host')] })
  journal.note({ finished: label })
}

/** An apply job that only asks a question is counted by itself. */
const nameOf = (job, { packet }) =>
  scenario === 'publish' && job === 'apply' && packet.guidance.length === 0 ? 'asking' : job

export default new Proxy({}, { get: (_, job) => (agent) => work(agent, nameOf(job, agent)) })
