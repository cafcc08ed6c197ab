// These only read, so they need no owner and take no lock.
import { ChangeSummary } from '../../contract/change'
import { EXIT_CODES } from '../../contract/errors'
import { type Filter, passes } from '../../contract/filter'
import { planStopOf } from '../../contract/plan-review-words'
import { count } from '../../contract/words'
import { readCards, readDetail } from '../api/cards'
import { searchIntakes } from '../archive/search'
import { findChange, listChanges } from '../changes/catalog'
import { Repository } from '../git/repository'
import { describeChange, describeJobs, describeList, describeReview } from './describe'
import { describePlanReviews } from './describe-plan-review'
import { type GlobalOptions, print } from './output'

export async function list(
  _argument: string,
  options: GlobalOptions & Filter & { archived?: boolean; all?: boolean },
): Promise<number> {
  const repository = await openRepository(options)
  const every = await listChanges(repository)
  const entries = every.filter(({ archived }) => options.all || archived === Boolean(options.archived))
  const inArchive = entries.filter(({ archived }) => archived)
  const byIntake = new Set(searchIntakes(inArchive, options.search ?? '').map(({ name }) => name))
  const cards = readCards(repository, entries).filter((card) =>
    passes(card, byIntake.has(card.name) ? { ...options, search: '' } : options),
  )
  print(
    options.json,
    cards.map((card) => ChangeSummary.parse(card)),
    () => (cards.length === 0 && every.length > 0 ? describeNone(every.length) : describeList(cards)),
  )
  return EXIT_CODES.done
}

const describeNone = (total: number): string =>
  `No change to list. "slipway list --all" shows the ${count(total, 'change')} here, archived or not.`

export async function show(change: string, options: GlobalOptions): Promise<number> {
  const repository = await openRepository(options)
  const entry = await findChange(repository, change)
  const { card, reviews, jobs } = readDetail(repository, entry)
  const planReviews =
    card.planReview && (await (await import('../api/plan-review-view')).readPlanReviews(repository, entry, card))
  print(options.json, { ...ChangeSummary.parse(card), ...(planReviews && { planReviews }) }, () =>
    [
      describeChange(card),
      ...(jobs.length > 0 ? [describeJobs(jobs, { saysWhy: false })] : []),
      ...(planReviews ? [describePlanReviews(planReviews, planStopOf(card.need) !== undefined)] : []),
      ...reviews.slice(-1).map((review) => describeReview(review)),
    ].join('\n\n'),
  )
  return EXIT_CODES.done
}

export async function openRepository(options: GlobalOptions): Promise<Repository> {
  if (options.trust) await (await import('./attend')).trustOnly(options)
  return Repository.open(options.repo ?? '.', process.env)
}
