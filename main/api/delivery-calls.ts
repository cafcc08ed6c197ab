import PQueue from 'p-queue'
import type { Handlers } from '../../contract/calls'
import type { deliveryCalls } from '../../contract/delivery'
import type { RuledReview } from '../../contract/kept-review'
import type { Transport } from '../../contract/transport'
import type { Repository } from '../git/repository'
import type * as Post from '../review/deliver/post'
import { deliveriesOf } from '../review/deliver/record'
import { readRuled, reviewIdOf } from '../review/kept/store'
import type * as Rework from './rework'

export function deliveryHandlers(repository: Repository, engine: Transport): Handlers<keyof typeof deliveryCalls> {
  const { places } = repository
  const read = (review: string): RuledReview => readRuled(places, reviewIdOf(places, review))
  const posting = (): Promise<typeof Post> => import('../review/deliver/post')
  const reworking = (): Promise<typeof Rework> => import('./rework')

  // A second press looks only once the first has acted.
  const queue = new PQueue({ concurrency: 1 })
  const inTurn = <Result>(task: () => Promise<Result>): Promise<Result> => queue.add(task, { throwOnTimeout: true })

  return {
    'delivery.list': ({ review }) => deliveriesOf(places, reviewIdOf(places, review)),
    'delivery.previewPost': async (input) => (await posting()).previewPost(repository, read(input.review), input),
    'delivery.post': (input) => inTurn(async () => (await posting()).post(repository, read(input.review), input)),
    'delivery.previewRework': async ({ review }) => (await reworking()).previewRework(repository, read(review)),
    'delivery.rework': ({ review, digest }) =>
      inTurn(async () => (await reworking()).rework(repository, engine, read(review), digest)),
  }
}
