import { execFileSync, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

interface Process {
  pid: number
  parent: number
  /** The session on Linux, and the process group elsewhere. */
  leader: number
  carries(marker: string): boolean
}

export interface Tree {
  /** The first process in the terminal. It is spared: whoever calls ends it last. */
  root?: number
  /** A variable that every descendant inherits, even one that has left the session and lost its parent. */
  marker?: string
}

const GRACE_MS = 3000
const POLL_MS = 25
// A process that the kernel cannot end, as on a dead network mount, must not hold a stop for ever.
const GIVE_UP_MS = 15_000

export const markerOf = (jobFolder: string): string =>
  `SLIPWAY_WORKER_${createHash('sha256').update(jobFolder).digest('hex').slice(0, 16)}`

/** Asks every process of a worker to end, then makes it. Resolves once none is left. */
export async function endProcessTree({ root, marker }: Tree): Promise<void> {
  if (process.platform === 'win32') return void (root && spawnSync('taskkill', ['/pid', String(root), '/t', '/f']))
  const started = performance.now()
  let asked = new Set<number>()
  while (performance.now() - started < GIVE_UP_MS) {
    const members = membersOf({ root, marker }, asked)
    if (members.size === 0) return
    const isLate = performance.now() - started > GRACE_MS
    for (const pid of members) if (isLate || !asked.has(pid)) signal(pid, isLate ? 'SIGKILL' : 'SIGTERM')
    asked = members
    await sleep(POLL_MS)
  }
}

function membersOf({ root, marker }: Tree, known: Set<number>): Set<number> {
  const all = process.platform === 'linux' ? fromProc() : fromPs()
  const isSeed = (each: Process): boolean =>
    known.has(each.pid) || each.leader === root || (marker !== undefined && each.carries(marker))
  const members = new Set(all.filter(isSeed).map(({ pid }) => pid))
  // A set visits what is added while it is walked, so this reaches every generation.
  for (const pid of members) for (const each of all) if (each.parent === pid) members.add(each.pid)
  for (const spared of [root, process.pid]) if (spared) members.delete(spared)
  return members
}

function fromProc(): Process[] {
  const read = (pid: string, file: string): string => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8')
    } catch {
      // It has just ended, or it is someone else's.
      return ''
    }
  }
  return readdirSync('/proc').flatMap((pid) => {
    const stat = /^\d+$/.test(pid) ? read(pid, 'stat') : ''
    const [state, parent, , session] = stat.slice(stat.lastIndexOf(') ') + 2).split(' ')
    if (!stat || state === 'Z') return []
    return {
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(session),
      carries: (marker) => read(pid, 'environ').includes(`${marker}=`),
    }
  })
}

function fromPs(): Process[] {
  const listing = execFileSync('/bin/ps', ['-axEww', '-o', 'pid=,ppid=,pgid=,stat=,command='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: {},
  })
  return listing.split('\n').flatMap((line) => {
    const [pid, parent, group, state = 'Z', command] = line.trim().split(/\s+/)
    if (state.startsWith('Z') || (command === '/bin/ps' && Number(parent) === process.pid)) return []
    return {
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(group),
      carries: (marker) => line.includes(`${marker}=`),
    }
  })
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name)
  } catch {
    // It ended by itself meanwhile.
  }
}
