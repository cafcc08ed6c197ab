// What the processes of one run share: the orders that say where to kill, and a journal of all that has happened.
const { createHash } = require('node:crypto')
const { appendFileSync, readFileSync } = require('node:fs')
const { join } = require('node:path')

/** A point is drawn by its own name, so a sample stays the same when other points come and go. */
const isDrawn = (point, { seed, oneIn }) =>
  createHash('sha256').update(`${seed} ${point}`).digest().readUInt32BE() % oneIn === 0

class Journal {
  constructor(folder) {
    this.file = join(folder, 'journal.jsonl')
    this.ordersFile = join(folder, 'orders.json')
  }

  note(entry) {
    appendFileSync(this.file, `${JSON.stringify(entry)}\n`)
  }

  /** With a field, only its values. */
  read(field) {
    const lines = readFileSync(this.file, 'utf8').split('\n').slice(0, -1)
    const entries = lines.map((line) => JSON.parse(line))
    return field ? entries.flatMap((entry) => entry[field] ?? []) : entries
  }

  /** Such as "review 2". It keeps that name until a worker has finished it. */
  labelOf(job) {
    return `${job} ${this.read('finished').filter((label) => label.startsWith(`${job} `)).length + 1}`
  }

  /**
   * Passes a point, and kills `pid` if that is ordered and has not been done yet. `cuts` names the job that the kill
   * leaves unfinished. `outlivedBy` are processes that end before the person comes back. With no `pid`, the caller kills.
   */
  pass({ victim, pid, act, place, cuts, outlivedBy }) {
    const { scenario, points = [], sample } = JSON.parse(readFileSync(this.ordersFile, 'utf8'))
    const entries = this.read()
    const { began, finished } = entries.findLast((entry) => entry.began || entry.finished)
    const point = [scenario, victim, place ?? began ?? `after ${finished}`, act].join('/')
    const isOrdered = sample ? isDrawn(point, sample) : points.includes(point)
    // Slipway rightly stops for a job that is cut off again and again, so a second cut waits for another run.
    const isSpent = entries.some((entry) => entry.killed === point || (cuts && entry.cuts === cuts))
    if (!isOrdered || isSpent) return void this.note({ passed: point })
    this.note({ killed: point, cuts, outlivedBy })
    if (pid) process.kill(pid, 'SIGKILL')
    return true
  }
}

module.exports = { Journal }
