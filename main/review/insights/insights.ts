import { UsageError } from '../../../contract/errors'
import { groupBy } from '../../../contract/group-by'
import type { Figures, Insights, InsightsFilter } from '../../../contract/insights'
import type { RuledReview } from '../../../contract/kept-review'
import { listSome } from '../../../contract/words'
import type { Repository } from '../../git/repository'
import { type ChangeRecord, changeRecordPath, openChangeRecord, recordedChanges } from '../../store/change-record'
import { stampOf } from '../../store/files'
import type { Places } from '../../store/places'
import { reviewStamp } from '../kept/history'
import { readRuled, reviewIds } from '../kept/store'
import { figuresOf, yieldsOf } from './figures'
import { DAY_MS, periodFor, startOf, startsBetween } from './periods'
import { type ChangeSample, changeSample, keptSample, type ReviewSample, type Sample, standardSamples } from './samples'

export interface Samples {
  reviews: ReviewSample[]
  changes: ChangeSample[]
}

export const samplesOf = (kept: RuledReview[], records: ChangeRecord[]): Samples => ({
  reviews: [...kept.map(keptSample), ...records.flatMap(standardSamples)],
  changes: records.flatMap((record) => changeSample(record) ?? []),
})

/** By the state of the files that they came from, since the window asks again at each filter and each piece of news. */
const known = new WeakMap<Places, Map<string, Samples>>()

/** Reads files alone. A change keeps its record when it is archived. */
export function readInsights({ places }: Repository, filter: InsightsFilter): Insights {
  const [before, now] = [known.get(places), new Map<string, Samples>()]
  let unreadable = 0
  const take = (key: string, read: () => Samples): void => {
    try {
      now.set(key, before?.get(key) ?? read())
    } catch {
      unreadable++
    }
  }
  for (const id of reviewIds(places))
    take(`${id} ${reviewStamp(places, id)}`, () => samplesOf([readRuled(places, id)], []))
  for (const name of recordedChanges(places)) {
    take(`${name} ${stampOf(changeRecordPath(places, name))}`, () => {
      const record = openChangeRecord(places, name)?.data
      return samplesOf([], record ? [record] : [])
    })
  }
  known.set(places, now)
  const all = [...now.values()]
  const samples = { reviews: all.flatMap(({ reviews }) => reviews), changes: all.flatMap(({ changes }) => changes) }
  return { ...insightsOf(samples, filter, Date.now()), unreadable }
}

export function insightsOf(
  { reviews: everyReview, changes: everyChange }: Samples,
  { days = Infinity, model }: InsightsFilter,
  now: number,
): Omit<Insights, 'unreadable'> {
  const modelsOf = (samples: Sample[]): string[] => [...new Set(samples.map((each) => each.model))].sort()
  const models = modelsOf([...everyReview, ...everyChange])
  const chosen = model === undefined ? models : models.filter((each) => each.toLowerCase() === model.toLowerCase())
  if (model !== undefined && chosen.length === 0) {
    throw new UsageError(`Nothing on record is by the model "${model}". There is: ${listSome(models, 20) || 'none'}.`)
  }

  const isWanted = (sample: Sample): boolean =>
    chosen.includes(sample.model) && (days === Infinity || now - sample.at <= days * DAY_MS)
  const [reviews, changes] = [everyReview.filter(isWanted), everyChange.filter(isWanted)]
  const figuresBy = (keyOf: (sample: Sample) => string): ((key: string) => Figures) => {
    const [reviewsBy, changesBy] = [groupBy(reviews, keyOf), groupBy(changes, keyOf)]
    return (key) => figuresOf(reviewsBy.get(key) ?? [], changesBy.get(key) ?? [])
  }

  const times = [...reviews, ...changes].flatMap(({ at }) => (Number.isNaN(at) ? [] : [at])).sort((a, b) => a - b)
  const [first = 0, last = 0] = [times[0], times.at(-1)]
  const period = periodFor(last - first)
  const ofModel = figuresBy((sample) => sample.model)
  const ofPeriod = figuresBy(({ at }) => (Number.isNaN(at) ? '' : startOf(period, at)))
  const starts = times.length > 0 ? startsBetween(period, first, last) : []
  return {
    version: 1,
    total: figuresOf(reviews, changes),
    byModel: modelsOf([...reviews, ...changes]).map((each) => ({ model: each, ...ofModel(each) })),
    period,
    overTime: starts.map((start) => ({ start, ...ofPeriod(start) })),
    rules: yieldsOf(reviews),
    models,
  }
}
