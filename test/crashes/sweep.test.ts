// The whole crash sweep. POINTS=TEXT keeps to the points whose names begin with that, such as "light/host".
// A name that fits none lists its scenario's points.
import { afterAll, test } from 'vitest'
import { play } from './play'
import { SCENARIOS } from './scenarios'

const { POINTS: wanted = '' } = process.env
const VICTIMS = ['app', 'host', 'worker']
// One run takes many kills. With points left out between them, each resume gets some way before the next.
const KILLS_IN_A_RUN = 60

const survived = {}

/** Halves the kills of a failed run for as long as one half fails too. */
async function narrow(name, failed) {
  const middle = Math.floor(failed.killed.length / 2)
  for (const points of middle > 0 ? [failed.killed.slice(0, middle), failed.killed.slice(middle)] : []) {
    const outcome = await play(name, { points })
    if (outcome.fault) return narrow(name, outcome)
  }
  return failed
}

async function sweep(name, expect) {
  const undisturbed = await play(name)
  if (undisturbed.fault) throw undisturbed.fault
  expect(undisturbed.finished).toHaveLength(Object.values(SCENARIOS[name].jobs).reduce((sum, count) => sum + count))
  let left = undisturbed.passed.filter((point) => point.startsWith(wanted))
  expect(left, `No name begins so. The points are:\n${undisturbed.passed.join('\n')}\n`).not.toEqual([])

  survived[name] = []
  for (let spacing = Math.ceil(left.length / KILLS_IN_A_RUN); left.length > 0; spacing = Math.max(1, spacing - 1)) {
    // The host's and the workers' points spread themselves, since a job is cut off only once in a run.
    const points = left.filter((point, at) => at % spacing === 0 || !point.includes('/app/'))
    const outcome = await play(name, { points })
    if (outcome.fault) {
      console.log(`${name}: failed after ${outcome.killed.length} kills, which are now narrowed down`)
      const { fault, story } = await narrow(name, outcome)
      throw Object.assign(fault, { message: `${fault.message}\n\nThe kills and the jobs:\n${story.join('\n')}` })
    }
    if (spacing === 1) expect(outcome.killed, `These were never reached:\n${left.join('\n')}\n`).not.toEqual([])
    survived[name].push(...outcome.killed)
    left = left.filter((point) => !outcome.killed.includes(point))
    console.log(`${name}: came to its end after ${outcome.killed.length} kills, with ${left.length} points to go`)
  }
}

const chosen = Object.keys(SCENARIOS).filter((name) => name.startsWith(wanted.split('/')[0]))
for (const name of chosen) test.concurrent(`${name} survives a kill at each point`, ({ expect }) => sweep(name, expect))

afterAll(() => {
  const rowOf = (points) => ({
    ...Object.fromEntries(VICTIMS.map((victim) => [victim, points.filter((at) => at.split('/')[1] === victim).length])),
    points: points.length,
  })
  const rows = Object.entries({ ...survived, all: Object.values(survived).flat() })
  console.table(Object.fromEntries(rows.map(([name, points]) => [name, rowOf(points)])))
})
