import { toFailure } from '../../contract/errors'
import { Listeners, type Reply, type Transport } from '../../contract/transport'
import type { HostCalls } from '../workers/host/calls'
import { HeldProgram } from './held-program'
import { Screen } from './screen'

const IDLE_SCREENS_KEPT = 20
const TYPIST_FIRST_MS = 300
// A viewer's own terminal answers the questions that a program asks of it. The host's has already done so.
const TERMINAL_REPLY = new RegExp(`^${'\x1b'}(\\[[?>]?[\\d;]*(c|R|n|t|\\$y)$|[\\]P])`)

/** Holds every screen and program of one repository. */
export class Host implements Transport {
  private readonly listeners = new Listeners()
  private readonly screens = new Map<string, Screen>()
  private readonly programs = new Map<string, HeldProgram>()
  readonly listen = this.listeners.listen

  readonly calls: HostCalls = {
    start: (order) => {
      if (this.programs.has(order.work))
        throw new Error(`A worker of ${order.work} is still running. Stop it with "slipway stop".`)
      const program = new HeldProgram(order, this.screenOf(order.work), this.listeners.emit)
      this.programs.set(order.work, program)
      void program.ended.then(() => {
        this.programs.delete(order.work)
        this.onProgramEnded()
      })
      return null
    },
    wait: async ({ folder }) =>
      (await [...this.programs.values()].find(({ order }) => order.folder === folder)?.ended) ?? null,
    stop: async ({ work }) => {
      const chosen = [...this.programs.values()].filter(({ order }) => work === undefined || order.work === work)
      for (const program of chosen) program.end('stopped')
      await Promise.all(chosen.map(({ ended }) => ended))
      return null
    },
    list: () => [...this.programs.values()].map((program) => program.describe()),
    print: ({ work, data }) => {
      const screen = this.screenOf(work)
      const program = this.programs.get(work)
      // A line of Slipway's in the middle of a full-screen program would spoil its picture.
      if (program?.order.program.interactive) void program.ended.then(() => screen.write(data))
      else screen.write(data)
      return null
    },
    type: ({ work, data }) => {
      if (TERMINAL_REPLY.test(data)) return null
      for (const [name, screen] of this.screens) if (name !== work) screen.giveWay(TYPIST_FIRST_MS)
      this.programs.get(work)?.type(data)
      return null
    },
    resize: ({ work, columns, rows }) => {
      this.screenOf(work).resize(columns, rows)
      return null
    },
    read: ({ work, cursor, lacksScrollback }) => this.screenOf(work).read(cursor, lacksScrollback),
  }

  constructor(private readonly onProgramEnded: () => void) {}

  get isEmpty(): boolean {
    return this.programs.size === 0
  }

  async send(name: string, input: unknown): Promise<Reply> {
    try {
      const answer = this.calls[name as keyof HostCalls].bind(this.calls) as (input: unknown) => unknown
      return { ok: true, value: await answer(input) }
    } catch (error) {
      return { ok: false, failure: toFailure(error) }
    }
  }

  /** The screens that were used longest ago make room. */
  private screenOf(work: string): Screen {
    const known = this.screens.get(work)
    const screen = known ?? new Screen()
    this.screens.delete(work)
    const idle = known ? [] : [...this.screens].filter(([name]) => !this.programs.has(name))
    for (const [name] of idle.slice(0, -IDLE_SCREENS_KEPT)) this.screens.delete(name)
    this.screens.set(work, screen)
    return screen
  }
}
