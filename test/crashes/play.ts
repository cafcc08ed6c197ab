// Plays a scenario once, as a person who types the command again after each kill.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { isAboutUnclaimed } from '../../contract/unclaimed'
import { SCRATCH } from '../support/folder'
import { isRunning } from '../support/process'
import { makeProject, writeFiles } from '../support/project'
import { Journal } from './journal.cjs'
import { SCENARIOS } from './scenarios'

const NOTES = 'notes.md'

class Person {
  notes = []
  edits = []
  /** All that Slipway has printed. */
  heard = ''

  constructor(project, journal, orders) {
    Object.assign(this, { project, journal, orders })
  }

  /** After each kill the person adds a line to a file there. No review is bound to it, so it earns no further job. */
  keepsNotesIn(folder) {
    this.folder = folder
  }

  /** After each kill the person adds an open question to the plan on this issue. That asks for nothing new. */
  keepsNotesOn(issue) {
    this.issue = issue
  }

  /** After each kill the person adds a line to each of these files too. That voids a pass, and so earns further jobs. */
  editsCodeIn(worktree, paths) {
    this.code = { worktree, paths }
  }

  /** Runs a command until it ends as it should. Only a kill excuses any other ending. */
  async does(label, command, isDone = ({ code }) => code === 0) {
    const { project, journal } = this
    writeFiles(project.base, { 'orders.json': JSON.stringify(this.orders) })
    journal.note({ began: label })
    for (let isAgain = false; ; isAgain = true) {
      const args = await command(isAgain)
      const earlier = journal.read().length
      let ended = await this.type(args)
      while (this.code && isAboutUnclaimed(ended.json?.need))
        ended = await this.type([...args, ...this.claim(ended.json)])
      if (isDone(ended)) return ended
      const kills = journal.read().filter(({ killed }, at) => killed && at >= earlier)
      if (kills.length === 0) throw new Error(`"${args.join(' ')}" ended with ${ended.code}:\n${ended.stderr}`)
      while (kills.some(({ outlivedBy = [] }) => outlivedBy.some(isRunning))) await sleep(20)
      // A change that is being restored is still archived, and nobody works in it yet.
      if (this.folder && existsSync(this.folder) && !label.startsWith('restore')) this.addNote(kills.at(-1).killed)
      if (this.issue) this.addQuestion()
      if (this.code) this.editCode(kills.at(-1).killed)
    }
  }

  async type(args) {
    const { project, journal } = this
    const { child, ended } = project.start([...args, '--json'])
    child.stderr.on('data', (text) => {
      if (!text.includes('Rejoined the worker')) return
      journal.note({ rejoined: true })
      project.signal(`rejoined ${journal.read('rejoined').length}`)
    })
    const ending = await ended
    this.heard += ending.stdout + ending.stderr
    return ending
  }

  /** The flags that say truly which of the files that Slipway asks about are the person's. */
  claim({ need }) {
    const others = need.items.map(({ about }) => about).filter((path) => !this.code.paths.includes(path))
    return others.length > 0 ? ['--decline', '--only', ...others] : ['--approve']
  }

  editCode(point) {
    const line = `// Edit ${this.edits.length + 1}, after ${point}.`
    for (const path of this.code.paths) appendFileSync(join(this.code.worktree, path), `${line}\n`)
    this.edits.push(line)
  }

  addNote(note) {
    appendFileSync(join(this.folder, NOTES), `${note}\n`)
    this.notes.push(note)
  }

  addQuestion() {
    const question = `- What of case ${this.notes.length + 1}?`
    this.issue.edit({ body: this.issue.body.replace(/(?=\n+## Review\n)/, `\n${question}`) })
    this.notes.push(question)
  }

  /** The person takes no more notes after this, so their folder may go. */
  checkNotes() {
    if (this.issue) expect(this.issue.body.match(/^- What of .*/gm) ?? []).toEqual(this.notes)
    if (this.folder && this.notes.length > 0)
      expect(readFileSync(join(this.folder, NOTES), 'utf8').trim().split('\n')).toEqual(this.notes)
    this.folder = null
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
    const allowed = (job) => scenario.jobs[job] + (scenario.moreJobs?.(person)[job] ?? 0)
    const paidAgain = finished.filter(([job, count]) => !(count <= allowed(job)))
    expect(paidAgain, 'jobs that an undisturbed run does not need').toEqual([])
    person.checkNotes()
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
