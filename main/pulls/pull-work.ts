import type { Repository } from '../git/repository'
import type { GitHub } from '../github/client'
import type { ChangeRecordFile } from '../store/change-record'
import type { Pane } from '../workers/pane'

export interface PullWork {
  repository: Repository
  record: ChangeRecordFile
  github: GitHub
  number: number
  /** False again after an undo or a rework. */
  hasShipped: boolean
  pane: Pick<Pane, 'begin' | 'refreshCard'>
  signal: AbortSignal
  /** While it waits for checks. */
  betweenLooksMs?: number
}
