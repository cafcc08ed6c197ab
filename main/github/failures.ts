import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { oneLine, count } from '../../contract/words'
import { HOW_TO_SET_TOKEN } from './connection'

const RequestFailure = z.object({
  status: z.number(),
  message: z.string(),
  response: z.object({ data: z.unknown() }).optional(),
})

const Detail = z.object({ message: z.string(), field: z.string(), code: z.string() }).partial()
const ErrorBody = z.object({ message: z.string(), errors: z.array(z.union([z.string(), Detail])).default([]) })

function wordsOf(body: unknown): string | undefined {
  const { data } = ErrorBody.safeParse(body)
  const details = data?.errors.map((each) =>
    typeof each === 'string' ? each : (each.message ?? `${each.field} is ${each.code}`),
  )
  return data && [data.message, ...(details ?? [])].join(': ')
}

export const isRateLimit = (status: number, said: string): boolean =>
  status === 429 || (status === 403 && /rate limit/i.test(said))

export class GitHubFailure extends Error {
  override readonly name = 'GitHubFailure'
  constructor(
    message: string,
    readonly status: number,
    /** GitHub's own words. */
    readonly said: string,
  ) {
    super(message)
  }

  /** After such a failure, a write may or may not have happened. */
  get isTransient(): boolean {
    return this.status >= 500
  }

  get isRateLimit(): boolean {
    return isRateLimit(this.status, this.said)
  }
}

export const isOutage = (error: unknown): error is GitHubFailure =>
  error instanceof GitHubFailure && (error.isTransient || error.isRateLimit)

/** Null for what the token may not see, or is gone. */
export const unlessRefused = <T>(asked: Promise<T>): Promise<T | null> =>
  asked.catch((error: unknown) => {
    if (error instanceof GitHubFailure && !isOutage(error)) return null
    throw error
  })

// GraphQL refuses with status 200, and a list of reasons.
const GraphqlFailure = z.object({ errors: z.array(z.object({ type: z.string().optional(), message: z.string() })) })

// Octokit's throttling throws an error of its own for RATE_LIMITED, with that list one level down.
const Reasons = z.union([GraphqlFailure, z.object({ data: GraphqlFailure }).transform(({ data }) => data)])
const Headers = z.object({ response: z.object({ headers: z.record(z.string(), z.unknown()) }) })

function untilItLifts(error: unknown): string {
  const headers = Headers.safeParse(error).data?.response.headers ?? {}
  const isSpent = headers['x-ratelimit-remaining'] === '0'
  const seconds =
    Number(headers['retry-after']) || (isSpent ? Number(headers['x-ratelimit-reset']) - Date.now() / 1000 : 0)
  const when =
    seconds > 0
      ? `It lifts in ${count(Math.ceil(seconds / 60), 'minute')}. Try again then.`
      : 'Wait a while, then try again.'
  return `The token has hit a rate limit. ${when}`
}

// A limit that is spent already has a name of its own, which Octokit's throttling does not know.
const GRAPHQL_STATUSES: Record<string, number> = {
  FORBIDDEN: 403,
  INSUFFICIENT_SCOPES: 403,
  RATE_LIMITED: 429,
  RATE_LIMIT: 429,
}

export function explainFailure(
  error: unknown,
  doing: string,
  repository: string,
  howToSetToken = HOW_TO_SET_TOKEN,
): unknown {
  if (error instanceof GitHubFailure) return error
  const [reason] = Reasons.safeParse(error).data?.errors ?? []
  if (reason) {
    const status = GRAPHQL_STATUSES[reason.type ?? ''] ?? 422
    const said = oneLine(reason.message, 400)
    const advice = status === 429 ? untilItLifts(error) : adviceFor(status, repository, howToSetToken)
    return new GitHubFailure(`GitHub refused while ${doing}: ${said}\n${advice}`, status, said)
  }
  const parsed = RequestFailure.safeParse(error)
  if (!parsed.success || (error instanceof Error && error.name === 'AbortError')) return error
  const { status, response } = parsed.data
  const said = oneLine(wordsOf(response?.data) ?? messageOf(error), 400)
  const what = response ? `GitHub answered ${status}` : 'GitHub could not be reached'
  const advice = isRateLimit(status, said)
    ? untilItLifts(error)
    : !response && /certificate/i.test(said)
      ? "If your company signs its own certificates, name its authority's file in NODE_EXTRA_CA_CERTS."
      : adviceFor(status, repository, howToSetToken)
  return new GitHubFailure(`${what} while ${doing}: ${said}\n${advice}`, status, said)
}

function adviceFor(status: number, repository: string, howToSetToken: string): string {
  if (status === 401) return `The token is wrong or has expired. ${howToSetToken}`
  if (status === 403)
    return `Give the token write access to the contents and pull requests of ${repository}, then try again.`
  if (status === 404) return `Check the remote's address, and that the token can see ${repository}.`
  if (status >= 500) return 'Nothing is lost. Try again once GitHub is answering.'
  return 'Put right what it names, then try again.'
}
