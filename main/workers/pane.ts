import type { Activity } from '../../contract/change'
import type { EngineEvent } from '../../contract/events'
import { oneLine, printable } from '../../contract/words'
import { paint } from './paint'
import { Terminal } from './terminal'

const ACTIVITY_CHARS = 120
const MARKS = { step: '', good: paint.green('✓ '), bad: paint.red('✗ '), warning: paint.yellow('! ') }
const PLAIN_MARKS = { step: '', good: '✓ ', bad: '✗ ', warning: '! ' }

/** Everything that a person sees of one piece of work as it runs: its terminal, its progress lines and its card. */
export class Pane {
  readonly terminal: Terminal
  activity: Activity | null = null

  constructor(
    private readonly work: string,
    private readonly emit: (event: EngineEvent) => void,
    readonly refreshCard: () => void,
  ) {
    this.terminal = new Terminal((data, sequence) => emit({ type: 'terminal', work, data, sequence }))
  }

  /** A line of Slipway's own, for the terminal and for the CLI's progress. */
  say(text: string, tone: keyof typeof MARKS = 'step'): void {
    this.conclude(text, tone)
    this.emit({ type: 'progress', work: this.work, text: PLAIN_MARKS[tone] + printable(text) })
  }

  /** For the terminal alone: the CLI prints how a run ended by itself. */
  conclude(text: string, tone: keyof typeof MARKS): void {
    this.terminal.writeLine(tone === 'step' ? paint.bold(text) : MARKS[tone] + paint.plain(text))
  }

  /** What the card says is happening. */
  show(text: string, worker = this.activity?.worker ?? 'Slipway'): void {
    this.activity = {
      text: oneLine(text, ACTIVITY_CHARS),
      worker,
      since: this.activity?.since ?? new Date().toISOString(),
    }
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
    this.emit({ type: 'progress', work: this.work, text: `  ${oneLine(text, ACTIVITY_CHARS)}` })
  }

  rest(): void {
    this.activity = null
    this.refreshCard()
  }
}
