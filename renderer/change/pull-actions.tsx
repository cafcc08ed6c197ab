import { type ReactNode, useState } from 'react'
import { isRepairingMerge, matterOf } from '../../contract/attention'
import type { Card } from '../../contract/change'
import { unsentWarning } from '../../contract/diff-words'
import { messageOf } from '../../contract/errors'
import type { PullStanding } from '../../contract/pull'
import { concernsOf, hasPendingChecks, type MergeMethod, shortCommit } from '../../contract/pull-rules'
import { isPaused } from '../../contract/watch-rules'
import { putAway } from '../cards/archive-actions'
import { type Offers, resume } from '../cards/offers'
import { ask } from '../engine/transport'
import { confirm, say, showDialog } from '../kit/overlays'
import { Button, Dialog, Form } from '../kit/parts'

const METHOD_NAMES: Record<MergeMethod, string> = {
  merge: 'A merge commit',
  squash: 'Squashed into one commit',
  rebase: 'Rebased',
}

async function mayLeaveDrafts(change: string): Promise<boolean> {
  const warning = await ask('comments.list', { change }).then(unsentWarning, messageOf)
  return !warning || confirm('Merge without your comments?', warning, 'Merge anyway')
}

export const shippedActions: Offers = (card) => {
  const { name: change, finished, mergeInto } = card
  const isIdle = !card.activity && !card.archived
  const checkComments = async (): Promise<void> => {
    await resume(card, { kind: 'check-comments' })
    if ((await ask('change.wait', { change })).finished) say('No comment waits for an answer.')
  }
  return [
    isIdle &&
      finished &&
      card.mergeConflicts !== null && {
        id: 'change.repairPull',
        label: 'Repair it',
        button: 'primary',
        run: () => resume(card, { kind: 'repair-pull' }),
      },
    isIdle &&
      !isRepairingMerge(card) &&
      mergeInto !== null && {
        id: 'change.merge',
        label: `Merge into ${mergeInto}`,
        button: card.mergeConflicts ? 'plain' : 'primary',
        run: async () => (await mayLeaveDrafts(change)) && ask('change.merge', { change }),
      },
    isIdle &&
      card.compareUrl !== null && {
        id: 'change.openPull',
        label: 'Let Slipway open a pull request',
        hint: 'For when Slipway has a GitHub token',
        button: 'plain',
        run: () => resume(card, { kind: 'open-pull' }),
      },
    isIdle &&
      card.pull?.state === 'closed' && {
        id: 'change.openPullAgain',
        label: 'Open a new pull request',
        button: 'plain',
        run: () => resume(card, { kind: 'open-pull' }),
      },
    isIdle &&
      finished &&
      card.prs.length > 0 &&
      (card.pull?.state ?? 'open') === 'open' &&
      card.worktree !== null && {
        id: 'change.checkComments',
        label: 'Check for comments',
        button: 'plain',
        run: checkComments,
      },
    isIdle &&
      card.pull?.state === 'open' &&
      card.progress.ship === 'done' &&
      card.worktree !== null && {
        id: 'change.askCopilot',
        label: 'Ask Copilot for a review',
        run: () => resume(card, { kind: 'ask-copilot' }),
      },
  ]
}

export const asideActions: Offers = (card) => {
  const { name: change, setAside } = card
  return [
    !card.archived &&
      matterOf(card) !== null && {
        id: 'change.setAside',
        label: setAside ? 'Bring back to the queue' : 'Set aside',
        hint: setAside ? undefined : 'It leaves the queue until something about it changes',
        run: () => ask('queue.setAside', { change, aside: !setAside }),
      },
  ]
}

export const pullActions: Offers = (card) => {
  const { name: change, pull, watch } = card
  const isIdle = !card.activity && !card.archived
  const isOpen = isIdle && watch !== null && pull?.state === 'open'
  const button = card.finished ? 'primary' : 'plain'
  return [
    isOpen &&
      (watch.untried.length + watch.left.length > 0 || !pull.isOwnHead) &&
      watch.repairing.length === 0 && {
        id: 'change.repairPull',
        label: watch.untried.length > 0 || !pull.isOwnHead ? 'Repair it' : 'Try another repair',
        button,
        run: () => resume(card, { kind: 'repair-pull' }),
      },
    isOpen &&
      pull.draft && { id: 'change.ready', label: 'Mark ready', button, run: () => ask('pull.ready', { change }) },
    isOpen &&
      !pull.draft &&
      !card.stackedOn &&
      pull.mergeability !== 'conflict' && {
        id: 'change.mergePull',
        label: `Merge #${pull.number}…`,
        button: concernsOf(pull, card.planIssue !== null).length > 0 ? 'plain' : button,
        run: () => merge(card, pull),
      },
    isIdle &&
      card.prs.length > 0 &&
      pull?.state !== 'merged' && { id: 'change.refreshPull', label: 'Refresh from GitHub', run: () => refresh(card) },
    !card.archived &&
      watch !== null && {
        id: 'change.watch',
        label: watch.on ? 'Stop watching' : 'Keep it green',
        hint: watch.on ? 'No repair starts unless you ask' : 'A failed check, a comment or a conflict starts a repair',
        run: () => setWatch(card, !watch.on),
      },
  ]
}

async function refresh({ name }: Card): Promise<void> {
  const { pullFailure } = await ask('pull.refresh', { change: name })
  if (pullFailure) throw new Error(pullFailure)
}

async function setWatch({ name: change }: Card, on: boolean): Promise<void> {
  const card = await ask('pull.setWatch', { change, on })
  if (!on) return
  if (isPaused(card)) await resume(card)
  else await refresh(card)
}

interface MergeChoice {
  method: MergeMethod | undefined
  archives: boolean
  wait: boolean
  accepted: string[]
}

async function merge({ name: change, planIssue }: Card, pull: PullStanding): Promise<void> {
  if (!(await mayLeaveDrafts(change))) return
  const choice = await showDialog<MergeChoice>((close) => (
    <MergeDialog pull={pull} issue={planIssue?.number ?? null} close={close} />
  ))
  if (!choice) return
  const { method, wait, accepted } = choice
  const card = await ask('pull.merge', { change, method, head: pull.head, accepted, wait })
  say(`#${pull.number} is merged into ${pull.base}.`)
  if (choice.archives) await putAway(card, 'archive')
}

interface MergeDialogProps {
  pull: PullStanding
  /** The issue that tracks the change. Its merge always waits. */
  issue: number | null
  close: (choice?: MergeChoice) => void
}

function MergeDialog({ pull, issue, close }: MergeDialogProps): ReactNode {
  const [archives, setArchives] = useState(false)
  const [method, setMethod] = useState(pull.methods[0])
  const [wait, setWait] = useState(issue !== null)
  // While the checks run, the rules that ask for them are not met, and a yes to that would outlast them.
  const concerns = concernsOf(wait && hasPendingChecks(pull) ? { ...pull, mergeability: 'clean' } : pull, wait)
  const [isAccepted, setAccepted] = useState(false)
  return (
    <Dialog label={`Merge #${pull.number} into ${pull.base}?`} onClose={() => close()}>
      <Form
        className="stack merge-form"
        onSubmit={() => close({ method, archives, wait, accepted: concerns.map(({ key }) => key) })}
      >
        <p className="prose">
          It is pinned to <code className="inline">{shortCommit(pull.head)}</code>. If that holds any code that the
          review did not pass, or the branch moves, nothing is merged.
        </p>
        {issue !== null && (
          <p className="prose">
            It waits for the checks, and closes issue #{issue}. If a check that it waits for fails, or you stop it,
            nothing is merged.
          </p>
        )}
        {issue === null && hasPendingChecks(pull) && (
          <label>
            <input type="checkbox" checked={wait} onChange={({ target }) => setWait(target.checked)} />
            Wait for the checks first
          </label>
        )}
        {concerns.length > 0 && (
          <label className="alert concerns">
            <input type="checkbox" checked={isAccepted} onChange={({ target }) => setAccepted(target.checked)} />
            <span>
              <strong>Merge it anyway</strong>
              {concerns.map(({ key, label }) => (
                <span key={key}>{label}</span>
              ))}
            </span>
          </label>
        )}
        <div className="stack" role="radiogroup" aria-label="How it is merged">
          {pull.methods.map((each) => (
            <label key={each}>
              <input type="radio" name="method" checked={each === method} onChange={() => setMethod(each)} />
              {METHOD_NAMES[each]}
            </label>
          ))}
        </div>
        <label>
          <input type="checkbox" checked={archives} onChange={({ target }) => setArchives(target.checked)} />
          Then archive the change, and remove its worktree
        </label>
        <div className="row">
          <Button onClick={() => close()}>Cancel</Button>
          <Button primary type="submit" disabled={concerns.length > 0 && !isAccepted}>
            Merge <kbd aria-hidden>↵</kbd>
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
