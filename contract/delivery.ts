// Calls that take a review's confirmed findings to a pull request, or to a worker.
import { z } from 'zod'
import { OneReview } from './kept-review'
import { FindingComment } from './line-comment'
import { Started } from './start'

const Sent = z.object({ findings: z.array(z.string()), at: z.string() })

export const Delivery = z.discriminatedUnion('to', [
  Sent.extend({ to: z.literal('pull'), number: z.int(), url: z.string() }),
  Sent.extend({ to: z.literal('rework'), change: z.string() }),
])
export type Delivery = z.infer<typeof Delivery>

/** In GitHub's own terms, as it is sent. */
export const PostedComment = z.object({
  path: z.string(),
  start_line: z.int().optional(),
  start_side: z.enum(['LEFT', 'RIGHT']).optional(),
  line: z.int(),
  side: z.enum(['LEFT', 'RIGHT']),
  body: z.string(),
})
export type PostedComment = z.infer<typeof PostedComment>

const Preview = z.object({
  /** The ids of the findings that go. With none, nothing is sent. */
  findings: z.array(z.string()),
  /** For the person alone. */
  notes: z.array(z.string()),
  /** Names exactly this, so that a yes cannot cover what changed after it was shown. */
  digest: z.string(),
})

export const PostPreview = Preview.extend({
  pull: z.object({ number: z.int(), url: z.string() }),
  commit: z.string(),
  body: z.string(),
  comments: z.array(PostedComment),
})
export type PostPreview = z.infer<typeof PostPreview>

export const ReworkPreview = Preview.extend({
  /** Null where `branch` is to be adopted first. */
  change: z.string().nullable(),
  branch: z.string(),
  comments: z.array(FindingComment),
})
export type ReworkPreview = z.infer<typeof ReworkPreview>

const Posting = OneReview.extend({
  /** Left out, the review's own pull request, or its branch's open one. */
  pull: z.int().positive().optional(),
  /** No line comments, for a diff on which GitHub refuses them. */
  inBody: z.boolean().default(false),
})
export type Posting = z.infer<typeof Posting>

const Agreed = { digest: z.string() }

export const deliveryCalls = {
  'delivery.list': { input: OneReview, output: z.array(Delivery) },
  'delivery.previewPost': { input: Posting, output: PostPreview },
  /** Null where all of it is there already. */
  'delivery.post': { input: Posting.extend(Agreed), output: Delivery.nullable() },
  'delivery.previewRework': { input: OneReview, output: ReworkPreview },
  /** Answers once the change is running. `change.wait` waits for its end. */
  'delivery.rework': {
    input: OneReview.extend(Agreed),
    output: Started,
  },
}
