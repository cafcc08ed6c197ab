import { type Card, ChangeSummary } from '../../contract/change'
import { unsentWarning } from '../../contract/diff-words'
import { EXIT_CODES, messageOf, NeedsPerson, UsageError } from '../../contract/errors'
import type { PullStanding } from '../../contract/pull'
import { describeMergeability, type MergeMethod, shortCommit, stepOf } from '../../contract/pull-rules'
import { call } from '../../contract/transport'
import { describeWatch } from '../../contract/watch-rules'
import { clockTime, shellWord } from '../../contract/words'
import type { Session } from '../api/session'
import { readableRecord } from '../store/change-record'
import { attend, settleTrust, withSession } from './attend'
import { seeThrough } from './changes'
import { nextOnPull } from './describe'
import { indent, quoted } from './layout'
import { type GlobalOptions, note, print, reportFailure } from './output'

interface MergeOptions extends GlobalOptions {
  method?: MergeMethod
  anyway?: boolean
  wait?: boolean
}

export function pr(change: string, options: GlobalOptions & { ready?: boolean; repair?: boolean }): Promise<number> {
  return withSession(options, async (session) => {
    if (options.repair) {
      const { name } = (await call(session, 'change.get', { change })).card
      await settleTrust(session, options)
      const order = { change: name, until: 'review-pr', decision: { kind: 'repair-pull' } } as const
      return seeThrough(session, options, () => call(session, 'change.continue', order), name)
    }
    const card = await call(session, options.ready ? 'pull.ready' : 'pull.refresh', { change })
    const { pull, pullFailure, running } = card
    if (options.ready) note('It is marked ready for review.')
    if (pullFailure) note(pullFailure)
    if (running) note('The change is running, so its pull request is read when it stops.')
    print(options.json, ChangeSummary.parse(card), () => (pull ? describePull(pull, card) : card.prs.join('\n')))
    return pullFailure && !options.ready ? EXIT_CODES.failed : EXIT_CODES.done
  })
}

export function merge(change: string, options: MergeOptions): Promise<number> {
  return withSession(options, async (session) => {
    const { name, prs, mergeInto } = (await call(session, 'change.get', { change })).card
    const isLocal = mergeInto !== null || prs.length === 0
    const flag = options.method ? '--method' : options.wait && '--wait'
    if (isLocal && flag) throw new UsageError(`${flag} is for a pull request, and ${name} has none.`)
    // Drafts that cannot be read hold up no merge.
    const unsent = await call(session, 'comments.list', { change: name }).then(unsentWarning, messageOf)
    if (unsent) note(unsent)
    let card: Card
    try {
      card = await (isLocal ? call(session, 'change.merge', { change: name }) : mergePull(session, name, options))
    } catch (error) {
      if (!isLocal) throw error
      const { mergeConflicts } = (await call(session, 'change.get', { change: name })).card
      return reportFailure(error, options.json, false, { mergeConflicts })
    }
    const outcome =
      card.pull && !isLocal
        ? [`#${card.pull.number} is merged into ${card.pull.base}, at ${shortCommit(card.pull.head)}.`]
        : [`Merged ${card.branch} into your checkout.`, ...pushAdvice(session, name)]
    print(options.json, ChangeSummary.parse(card), () =>
      [...outcome, `To archive it: slipway archive ${shellWord(name)}`].join('\n'),
    )
    return EXIT_CODES.done
  })
}

function pushAdvice({ repository }: Session, name: string): string[] {
  const record = readableRecord(repository.places, name)
  if (!record?.remote) return []
  const { remote, defaultBranch } = record
  return [`New changes start without it until you push: git push ${shellWord(remote)} ${shellWord(defaultBranch)}`]
}

async function mergePull(session: Session, change: string, { method, anyway, wait }: MergeOptions): Promise<Card> {
  const ask = (accepted: string[]): Promise<Card> =>
    attend(session, (follow) => {
      follow(change)
      return call(session, 'pull.merge', { change, method, wait, accepted })
    })
  try {
    return await ask([])
  } catch (error) {
    if (!(error instanceof NeedsPerson) || error.need.kind !== 'approval') throw error
    const { need } = error
    if (!anyway) throw new NeedsPerson({ ...need, message: `${need.message}\nTo say yes, add --anyway.` })
    for (const { label } of need.items) note(`Merging anyway: ${label}`)
    return ask(need.items.map(({ key }) => key))
  }
}

function describePull(pull: PullStanding, card: Card): string {
  const { text, advice } = stepOf(pull, card.stackedOn !== null, card.watch !== null)
  const section = (title: string, lines: string[]): string => `\n${title}\n${indent(lines.join('\n') || 'None')}`
  return [
    text,
    pull.url,
    `At ${shortCommit(pull.head)}, read at ${clockTime(Date.parse(pull.readAt))}`,
    // The first line names a conflict.
    ...(pull.state === 'open' && pull.mergeability !== 'conflict' ? [describeMergeability(pull)] : []),
    ...(card.watch ? [describeWatch(card), ...card.watch.left] : []),
    section('Checks', [
      ...pull.checks.map(({ state, name, detail, url }) =>
        [state.padEnd(7), `${name}: ${detail}`, ...(state === 'failed' && url ? [url] : [])].join('  '),
      ),
      ...(pull.hasHiddenChecks ? ['The token may not read all of the checks.'] : []),
    ]),
    section('Reviews', [
      ...pull.reviews.flatMap(({ reviewer, state, body }) => [
        `${reviewer}: ${state.replace('-', ' ')}`,
        ...(body ? [quoted(body)] : []),
      ]),
      ...pull.awaitedReviewers.map((reviewer) => `${reviewer}: asked to review`),
    ]),
    ...(advice ? [`\n${advice}`] : []),
    ...nextOnPull(card),
  ].join('\n')
}
