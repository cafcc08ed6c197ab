// A request to the stand-in for GitHub, and the forms of its replies.

export interface Exchange {
  /** As GitHub's OpenAPI description names it, such as `POST /repos/{owner}/{repo}/pulls`. */
  route: string
  url: URL
  params: Record<string, string>
  body: unknown
  /** Of the answer that the caller already has. */
  etag?: string
}

export interface StandInReply {
  status: number
  body: unknown
  headers?: Record<string, string>
}

export const refuse = (status: number, message: string): StandInReply => ({ status, body: { message } })

export const NOT_FOUND = refuse(404, 'Not Found')

export const refusal = (message: string): StandInReply => ({
  status: 422,
  body: { message: 'Validation Failed', errors: [{ resource: 'PullRequest', code: 'custom', message }] },
})

export function paged(url: URL, items: unknown[]): StandInReply {
  const size = Number(url.searchParams.get('per_page') ?? 30)
  const page = Number(url.searchParams.get('page') ?? 1)
  const next = new URL(url)
  next.searchParams.set('page', String(page + 1))
  const headers = page * size < items.length ? { link: `<${next.href}>; rel="next"` } : undefined
  return { status: 200, body: items.slice((page - 1) * size, page * size), headers }
}
