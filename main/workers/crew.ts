import type { HostLink } from './host/link'

interface Waiter {
  work: string
  most: number
  admit(): void
}

/** What all of a repository's work shares: the terminal host, and a limited number of places for agents. */
export class Crew {
  private readonly waiting: Waiter[] = []
  busy = 0

  constructor(readonly host: HostLink) {}

  get queued(): string[] {
    return this.waiting.map(({ work }) => work)
  }

  isFull(most: number): boolean {
    return this.busy >= most || this.waiting.length > 0
  }

  /** First come, first served. A change goes to the back for each job, so a long one cannot shut the others out. */
  async inPlace<T>(work: string, most: number, signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    if (most === Infinity || !this.isFull(most)) this.busy++
    else await this.queue(work, most, signal)
    try {
      return await task()
    } finally {
      this.busy--
      while (this.waiting[0] && this.busy < this.waiting[0].most) {
        this.busy++
        this.waiting.shift()?.admit()
      }
    }
  }

  private queue(work: string, most: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiter), 1)
        reject(signal.reason as Error)
      }
      const admit = (): void => {
        signal.removeEventListener('abort', leave)
        resolve()
      }
      const waiter = { work, most, admit }
      this.waiting.push(waiter)
      signal.addEventListener('abort', leave)
    })
  }
}
