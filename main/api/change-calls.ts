import { isRepairingMerge } from '../../contract/attention'
import type { Handlers } from '../../contract/calls'
import { messageOf, UsageError } from '../../contract/errors'
import type { PlanMode } from '../../contract/plan-words'
import { isSettled } from '../../contract/stages'
import type { startCalls, Started, StartOptions } from '../../contract/start'
import { idOf, shellWord } from '../../contract/words'
import { changeMadeFrom, idIn, readRequest, requireStartable } from '../begin/request'
import type { ChangeEntry } from '../changes/catalog'
import { changeName, newChangeName } from '../changes/names'
import { hasBegun, requireNothingBelow } from '../changes/ties'
import type { Repository } from '../git/repository'
import { LocalConflict, mergeLocally } from '../pipeline/local-merge'
import { proveReviewed } from '../pulls/reviewed-commit'
import { openChangeRecord } from '../store/change-record'
import type { Board } from './board'
import { continueChange, resumeChange } from './continue'
import { Starter } from './starter'
import { runningError } from './workshop'

type ChangeCall = keyof typeof startCalls | 'change.start' | 'change.continue' | 'change.merge'

export function changeHandlers(repository: Repository, board: Board): Handlers<ChangeCall> {
  const { workshop } = board
  const starter = new Starter(repository, board)

  /** Returns the way to start any number of changes from what a person has typed. */
  async function prepare(
    options: StartOptions,
    publish?: PlanMode,
  ): Promise<(typed: string, ticket?: string) => Promise<Started>> {
    const { prepared, tracked } = publish
      ? await (await import('./issues/start')).prepareToPublish(starter, options, publish)
      : { prepared: await starter.prepare(options), tracked: null }
    const { until, listed, backlog } = prepared
    if (publish !== 'plan-only') await prepared.checkShip()
    const goals = options.lane === 'rounds' ? await import('../rounds/handoff/start') : null
    if (options.persist) await goals?.checkPersistence(repository, options.persist, prepared.base)

    return async (typed, ticket) => {
      const request = readRequest(typed, backlog, ticket)
      const made = changeMadeFrom(repository.places, listed, request)
      if (made && ticket && !board.card(made).issues.some((each) => each.toUpperCase() === ticket.toUpperCase()))
        throw new UsageError(
          `${idIn(request)} already has a change. To link a ticket: slipway link ${shellWord(made.name)} ${shellWord(ticket)}`,
        )
      if (made && publish && !board.card(made).planIssue)
        throw new UsageError(
          `${idIn(request)} already has a change. To publish it: slipway plan publish ${shellWord(made.name)}`,
        )
      // Only --implement ends plan-only, and --publish alone is not that.
      const mode = publish === 'plan-only' ? publish : undefined
      if (made) return { ...(await resumeChange(starter, made, until, { ...options, mode })), resumed: idIn(request) }
      requireStartable(request, backlog)
      // Nothing is awaited between this look and the new record, so two goals at one moment cannot both find none.
      const start = goals?.decideStart(repository, request.sentence, options.beside) ?? { ...request, inherited: null }
      if ('resume' in start) {
        const entry = await board.findOpen(start.resume)
        return { ...(await resumeChange(starter, entry, until, options)), resumed: 'The goal' }
      }
      const [{ sentence, inherited }, { origin }] = [start, request]
      const name = origin?.backlog ? changeName(origin.backlog, sentence) : newChangeName(sentence, prepared.taken())
      return prepared.create({ name, sentence, origin, tracked, inherited })
    }
  }

  /** A kill can come between the end of a local ship and the commit of its status. That commit needs no agent. */
  async function commitOwedRecords(entry: ChangeEntry): Promise<void> {
    const { name } = entry
    const { mergeInto, finished } = board.card(entry)
    if (!mergeInto || !finished || workshop.isRunning(name)) return
    if (!openChangeRecord(repository.places, name)?.data.recordsOwed) return
    await continueChange(starter, { change: name, until: 'ship' })
    await workshop.ended(name)
  }

  return {
    async 'change.start'({ sentence, ticket, publish, ...options }) {
      return (await prepare(options, publish))(sentence, ticket)
    },

    async 'changes.start'({ sentences, ...options }) {
      if (options.lane === 'rounds' && sentences.length > 1 && !options.beside)
        throw new UsageError('One goal is active at a time. To run these goals side by side, add --beside.')
      const start = await prepare(options)
      return Promise.all(
        sentences.map((sentence) =>
          start(sentence).then(
            ({ card }) => ({ sentence, card, error: null }),
            (error: unknown) => ({ sentence, card: null, error: messageOf(error) }),
          ),
        ),
      )
    },

    async 'change.setWait'({ change, wait: asked }) {
      const { name, archived } = await board.find(change)
      const wait = asked && (await starter.resolveWait(asked, name))
      const record = openChangeRecord(repository.places, name)
      const current = record?.data.waitsFor
      if (!wait && !current) return null
      if (workshop.isRunning(name)) throw runningError(name)
      if (!record || archived || hasBegun(record.data))
        throw new UsageError(`${name} cannot wait. Only a change that Slipway has opened, and not yet planned, can.`)
      record.set({ waitsFor: wait ? { ...wait, isLifted: false } : current && { ...current, isLifted: true } })
      board.refresh(name)
      return null
    },

    'change.continue': (input) => continueChange(starter, input),

    async 'change.merge'({ change }) {
      const entry = await board.find(change)
      await commitOwedRecords(entry)
      const record = openChangeRecord(repository.places, entry.name)
      const card = board.card(entry)
      if (!record || !card.mergeInto) {
        throw new UsageError(
          `${entry.name} has nothing to merge here. A local merge is for a change that has shipped without GitHub. ` +
            `To see where it stands: slipway show ${shellWord(idOf(entry.name))}`,
        )
      }
      requireNothingBelow(repository.places, record.data)
      const resume = `slipway continue ${shellWord(entry.name)}`
      if (isRepairingMerge(card))
        throw new Error(`A repair of this merge is in hand. Continue it, or call it off: ${resume} --decline`)
      if (workshop.isRunning(entry.name)) throw runningError(entry.name)
      if (!isSettled(card.progress.ship) || record.data.recordsOwed) {
        const stop = `${entry.name} has not finished shipping, so nothing was merged. To finish it: ${resume}`
        throw new Error([card.error ?? card.needs ?? [], stop].flat().join('\n'))
      }
      const { base, tip, branch, defaultBranch } = record.data
      await workshop.run(entry.name, async ({ pane }) => {
        await proveReviewed(repository, record.data, tip)
        await repository
          .inTurn(() => mergeLocally(repository, tip, branch, defaultBranch))
          .catch((cause: unknown) => {
            if (!(cause instanceof LocalConflict) || cause.files.length === 0) throw cause
            record.set({ localConflict: { base, files: cause.files } })
            throw new Error(`${cause.message}\nOr have an agent repair it: ${resume} --repair`, { cause })
          })
        record.set({ merged: true })
        pane.say(`Merged into ${defaultBranch}`, 'good')
      })
      return board.card(entry)
    },
  }
}
