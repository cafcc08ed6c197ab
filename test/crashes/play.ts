// Plays a scenario once, as a person who types the command again after each kill.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { SCRATCH } from '../support/folder'
import { isRunning } from '../support/process'
import { makeProject, writeFiles } from '../support/project'
import { Journal } from './journal.cjs'
import { SCENARIOS } from './scenarios'

const NOTES = 'notes.md'

class Person {
  notes = []

  constructor(project, journal, orders) {
    Object.assign(this, { project, journal, orders })
  }

  /** After each kill the person adds a line to a file there. No review is bound to it, so it earns no further job. */
  keepsNotesIn(folder) {
    this.folder = folder
  }

  /** Runs a command until it ends as it should. Only a kill excuses any other ending. */
  async does(label, command, isDone = ({ code }) => code === 0) {
    const { project, journal } = this
    writeFiles(project.base, { 'orders.json': JSON.stringify(this.orders) })
    journal.note({ began: label })
    for (let isAgain = false; ; isAgain = true) {
      const args = await command(isAgain)
      const earlier = journal.read().length
      const ended = await this.type(args)
      if (isDone(ended)) return ended
      const kills = journal.read().filter(({ killed }, at) => killed && at >= earlier)
      if (kills.length === 0) throw new Error(`"${args.join(' ')}" ended with ${ended.code}:\n${ended.stderr}`)
      while (kills.some(({ outlivedBy = [] }) => outlivedBy.some(isRunning))) await sleep(20)
      // A change that is being restored is still archived, and nobody works in it yet.
      if (this.folder && existsSync(this.folder) && !label.startsWith('restore')) this.addNote(kills.at(-1).killed)
    }
  }

  type(args) {
    const { project, journal } = this
    const { child, ended } = project.start([...args, '--json'])
    child.stderr.on('data', (text) => {
      if (!text.includes('Rejoined the worker')) return
      journal.note({ rejoined: true })
      project.signal(`rejoined ${journal.read('rejoined').length}`)
    })
    return ended
  }

  addNote(note) {
    appendFileSync(join(this.folder, NOTES), `${note}\n`)
    this.notes.push(note)
  }
}

/**
 * `orders` are `points` by name, a `sample`, or neither for an undisturbed run. Gives the points that were passed and
 * those that were killed, and a `fault` if it did not come to the scenario's end.
 */
export async function play(name, orders = {}) {
  const scenario = SCENARIOS[name]
  const nodeFlags = ['--no-opt', '--min-semi-space-size=16', '--require', join(__dirname, 'preload.cjs')]
  const project = await makeProject({ ...scenario.project, parent: SCRATCH, nodeFlags })
  const journal = new Journal(project.base)
  project.env.CRASH_FOLDER = project.base
  writeFiles(project.base, {
    'script.mjs': `export { default } from '${pathToFileURL(join(__dirname, 'worker.mjs'))}'\n`,
    'orders.json': JSON.stringify({ scenario: name }),
  })
  journal.note({ began: 'setting the scene' })
  const person = new Person(project, journal, { scenario: name, ...orders })

  let fault = null
  try {
    const end = await scenario.play(person)
    expect(end).toEqual(scenario.end)
    const finished = journal.read('finished').map((label) => label.split(' '))
    const paidAgain = finished.filter(([job, count]) => !(count <= scenario.jobs[job]))
    expect(paidAgain, 'jobs that an undisturbed run does not need').toEqual([])
    if (person.notes.length > 0)
      expect(readFileSync(join(person.folder, NOTES), 'utf8').trim().split('\n')).toEqual(person.notes)
  } catch (error) {
    fault = error
  }
  const story = journal.read().flatMap(({ killed, finished }) => killed ?? (finished ? `finished ${finished}` : []))
  const outcome = { fault, story, killed: journal.read('killed'), finished: journal.read('finished') }
  const entries = journal.read()
  const passed = entries.slice(entries.findIndex(({ began }, at) => began && at > 0)).flatMap((at) => at.passed ?? [])
  await project.dispose()
  return { ...outcome, passed: [...new Set(passed)] }
}
