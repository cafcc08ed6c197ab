// A change's dev server. The terminal host holds it and its folder describes it, so any owner can say how it stands.
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { UsageError } from '../../contract/errors'
import type { DevServer } from '../../contract/preview'
import { devServerOf } from '../../contract/works'
import { archivedError } from '../changes/catalog'
import { classifierFor } from '../changes/path-kinds'
import type { Repository } from '../git/repository'
import { treeChanges } from '../git/trees'
import { Worktree } from '../git/worktree'
import { lacksSetup } from '../pipeline/stages/furnish'
import { readSettings, SETTINGS_FILE } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { isShelved } from '../store/archive-record'
import { type ChangeRecord, openChangeRecord } from '../store/change-record'
import { makeFolder } from '../store/files'
import { RecordFile, refuseNewer } from '../store/record-file'
import { savedEnding } from '../workers/host/ending-file'
import type { HostLink } from '../workers/host/link'
import { asWorker } from '../workers/launch'
import { paint } from '../workers/paint'
import { isServed, markServed } from '../workers/served'
import { answers, freePort } from './port'

const ServerRecord = z.object({
  version: z.literal(1),
  command: z.string(),
  port: z.int(),
  /** The files as they were before it started, and how many jobs had run by then. */
  tree: z.string(),
  jobs: z.int(),
  isReady: z.boolean(),
  wrote: z.array(z.string()),
})
type ServerRecord = z.infer<typeof ServerRecord>

const CLEAR_SCREEN = '\x1b[2J\x1b[H'

export class DevServers {
  private readonly starting = new Map<string, { ended: Promise<void>; stopper: AbortController }>()

  constructor(
    private readonly repository: Repository,
    private readonly host: HostLink,
    private readonly onChange: () => void,
    private readonly setUp: (change: string, signal: AbortSignal) => Promise<void>,
  ) {}

  /** Two requests at once start one server. */
  start(change: string): Promise<void> {
    const known = this.starting.get(change)
    if (known) return known.ended
    const stopper = new AbortController()
    const ended = this.launch(change, stopper.signal)
      .catch((error: unknown) => {
        if (!stopper.signal.aborted) throw error
      })
      .finally(() => this.starting.delete(change))
    this.starting.set(change, { ended, stopper })
    return ended
  }

  /** Ends the server, or the setup that it waits for. False if there was neither. */
  async stop(change: string): Promise<boolean> {
    const start = this.starting.get(change)
    start?.stopper.abort()
    await start?.ended
    const wasRunning = await isServed(this.host, change)
    await this.host.callIfThere('stop', { work: devServerOf(change) })
    return wasRunning || start !== undefined
  }

  async describe(change: string): Promise<DevServer> {
    await this.starting.get(change)?.ended.catch(() => undefined)
    const known = { change, work: devServerOf(change), url: null, ending: null }
    const record = RecordFile.open(this.recordOf(change), ServerRecord)
    if (record && (await isServed(this.host, change))) {
      if (!record.data.isReady && (await answers(record.data.port)))
        record.set({ isReady: true, wrote: await this.writtenSince(change, record.data) })
      const { command, port, isReady, wrote } = record.data
      return { ...known, state: isReady ? 'ready' : 'starting', command, url: `http://localhost:${port}/`, wrote }
    }
    const atRest = { ...known, command: readSettings(this.repository).slipway.dev ?? null, wrote: [] }
    const ending = record && savedEnding(this.folderOf(change))
    return ending?.cause === 'exit'
      ? { ...atRest, state: 'ended', ending: { exitCode: ending.exitCode, output: ending.output } }
      : { ...atRest, state: 'off' }
  }

  private async launch(change: string, signal: AbortSignal): Promise<void> {
    if (await isServed(this.host, change)) return
    const { repository, host } = this
    const settings = readSettings(repository)
    if (!settings.slipway.dev)
      throw new UsageError(`No dev command is set. Set slipway.dev in Settings, or in ${SETTINGS_FILE}.`)
    const record = this.furnishedRecord(change)
    requireTrust(repository, settings)
    if (lacksSetup(record, settings)) await this.setUp(change, signal)

    const worktree = await this.worktreeOf(record)
    const [{ tree }, port] = await Promise.all([worktree.snapshot('before the dev server'), freePort()])
    signal.throwIfAborted()
    const [work, folder] = [devServerOf(change), this.folderOf(change)]
    const command = settings.slipway.dev.replaceAll('{port}', String(port))
    refuseNewer(this.recordOf(change), 1)
    rmSync(folder, { recursive: true, force: true })
    makeFolder(folder)
    // Its stdin is the terminal, since many dev servers leave as soon as stdin ends.
    const program = asWorker(
      { repository, settings, worktree, work: change },
      { command, args: null, interactive: true, env: { PORT: String(port), BROWSER: 'none' } },
      { cwd: worktree.path, folder, access: 'write', statePaths: [] },
    )
    const jobs = record.jobs.length
    RecordFile.create(this.recordOf(change), { version: 1, command, port, tree, jobs, isReady: false, wrote: [] })
    await host.call('print', { work, data: `${CLEAR_SCREEN}${paint.bold(`PORT=${port} ${command}`)}\r\n` })
    const unlimited = { minutes: null, stallMinutes: null, budget: {} }
    await host.call('start', { work, folder, label: 'dev server', program, cwd: worktree.path, ...unlimited })
    markServed(repository.places, change)
    this.onChange()
    host.call('wait', { folder }).then(this.onChange, this.onChange)
  }

  private furnishedRecord(change: string): Readonly<ChangeRecord> {
    if (isShelved(this.repository.places, change)) throw archivedError(change)
    const record = openChangeRecord(this.repository.places, change)?.data
    if (!record || !existsSync(record.worktree))
      throw new UsageError(`${change} has no worktree just now. It gets one when it runs.`)
    if (record.gitSettings === null)
      throw new UsageError(`The setup of ${change} has not finished. Start its dev server once it has.`)
    return record
  }

  private async writtenSince(change: string, { tree, jobs }: ServerRecord): Promise<string[]> {
    const record = openChangeRecord(this.repository.places, change)?.data
    // With a job at work in the same files, nobody can say whose a write was.
    if (!record || record.openJob || record.jobs.length !== jobs) return []
    const now = await (await this.worktreeOf(record)).snapshot('after the dev server started')
    const classify = classifierFor(change, () => record.copied)
    const changes = await treeChanges(this.repository.git, tree, now.tree)
    return changes.filter((each) => classify(each) === 'code').map(({ path }) => path)
  }

  private worktreeOf({ name, worktree, base, branch }: Readonly<ChangeRecord>): Promise<Worktree> {
    return Worktree.open(this.repository, { work: name, path: worktree, base, branch })
  }

  private folderOf(change: string): string {
    return join(this.repository.places.jobs(change), 'dev')
  }

  private recordOf(change: string): string {
    return join(this.folderOf(change), 'server.json')
  }
}
