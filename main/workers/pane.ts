import type { Activity } from '../../contract/change'
import type { EngineEvent } from '../../contract/events'
import { oneLine, printable } from '../../contract/words'
import type { HostLink } from './host/link'
import { paint } from './paint'

const ACTIVITY_CHARS = 120
const MARKS = { step: '', good: '✓ ', bad: '✗ ', warning: '! ' }
const COLOURS = { good: paint.green, bad: paint.red, warning: paint.yellow }
type Tone = keyof typeof MARKS

/** Everything that a person sees of one piece of work as it runs: its terminal, its progress lines and its card. */
export class Pane {
  activity: Activity | null = null

  constructor(
    private readonly work: string,
    private readonly host: HostLink,
    private readonly emit: (event: EngineEvent) => void,
    readonly refreshCard: () => void,
  ) {}

  /** A line of Slipway's own, for the terminal and for the CLI's progress. */
  say(text: string, tone: Tone = 'step'): void {
    this.conclude(text, tone)
    this.tell(MARKS[tone] + text)
  }

  /** For the CLI's progress alone. */
  tell(text: string): void {
    this.emit({ type: 'progress', work: this.work, text: printable(text) })
  }

  /** For the terminal alone: the CLI prints how a run ended by itself. */
  conclude(text: string, tone: Tone): void {
    const line = tone === 'step' ? paint.bold(text) : COLOURS[tone](MARKS[tone]) + paint.plain(text)
    // A host that cannot start is reported by the first program that needs it.
    this.host.call('print', { work: this.work, data: `${line}\n`.replaceAll('\n', '\r\n') }).catch(() => undefined)
  }

  /** What the card says is happening. */
  show(text: string, worker = this.activity?.worker ?? 'Slipway', isPerson = false): void {
    const since = this.activity?.since ?? new Date().toISOString()
    this.activity = { text: oneLine(text, ACTIVITY_CHARS), worker, since, isPerson }
    this.refreshCard()
  }

  /** Starts a piece of work: says so, and shows it on the card. */
  begin(text: string, worker = 'Slipway'): void {
    this.say(text)
    this.show(text, worker)
  }

  /** What an agent is doing. Its terminal already says so. */
  relay(text: string): void {
    this.show(text)
    this.tell(`  ${oneLine(text, ACTIVITY_CHARS)}`)
  }
}
