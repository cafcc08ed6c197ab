export interface Exchange {
  /** As GitHub's OpenAPI description names it, such as `POST /repos/{owner}/{repo}/pulls`. */
  route: string
  url: URL
  params: Record<string, string>
  body: unknown
}

export interface StandInReply {
  status: number
  body: unknown
  headers?: Record<string, string>
}

interface User {
  login: string
  type: 'User' | 'Bot'
}

interface Comment {
  id: number
  body: string
  html_url: string
  user: User
  author_association: string
  in_reply_to_id?: number
  path?: string
  line?: number
  state?: string
}

export interface StandInPull {
  fields: {
    number: number
    html_url: string
    state: 'open' | 'closed'
    title: string
    body: string
    draft: boolean
    merged_at: string | null
    head: { ref: string }
    base: { ref: string }
    requested_reviewers: User[]
  }
  inline: Comment[]
  conversation: Comment[]
  reviews: Comment[]
}

const REPO = '/repos/{owner}/{repo}'
const PULL = `${REPO}/pulls/{pull_number}`
const ISSUE = `${REPO}/issues/{issue_number}`
const TOKEN_HOLDER: User = { login: 'token-holder', type: 'User' }
const NOT_FOUND: StandInReply = { status: 404, body: { message: 'Not Found' } }

/** One repository's pull requests and comments, as the stand-in for GitHub holds them. */
export class StandInRepository {
  readonly pulls: StandInPull[] = []
  canPush = true
  allowsDrafts = true
  private lastCommentId = 0

  private readonly routes: Record<string, (exchange: Exchange) => StandInReply> = {
    [`GET ${REPO}`]: () => ({
      status: 200,
      body: { name: this.repo, permissions: { admin: false, pull: true, push: this.canPush } },
    }),
    [`GET ${REPO}/pulls`]: ({ url }) => {
      const { head, state = 'open' } = Object.fromEntries(url.searchParams)
      const all = this.pulls.map(({ fields }) => fields).reverse()
      return paged(
        url,
        all.filter(
          (pull) => (!head || head === `${this.owner}:${pull.head.ref}`) && [pull.state, 'all'].includes(state),
        ),
      )
    },
    [`POST ${REPO}/pulls`]: ({ body }) => this.openPull(body as Parameters<typeof this.openPull>[0]),
    [`GET ${PULL}`]: this.onPull(({ fields, conversation }) => ({
      status: 200,
      body: { ...fields, comments: conversation.length },
    })),
    [`GET ${PULL}/comments`]: this.onPull((pull, { url }) => paged(url, pull.inline)),
    [`GET ${PULL}/reviews`]: this.onPull((pull, { url }) => paged(url, pull.reviews)),
    [`GET ${ISSUE}/comments`]: this.onPull((pull, { url }) => paged(url, pull.conversation)),
    [`POST ${ISSUE}/comments`]: this.onPull((pull, { body }) => ({
      status: 201,
      body: this.comment(pull, 'conversation', body as { body: string }),
    })),
    [`POST ${PULL}/comments/{comment_id}/replies`]: this.onPull((pull, { params, body }) => {
      const parent = pull.inline.find(({ id }) => id === Number(params.comment_id))
      if (!parent) return NOT_FOUND
      return {
        status: 201,
        body: this.comment(pull, 'inline', {
          ...(body as { body: string }),
          in_reply_to_id: parent.id,
          path: parent.path,
        }),
      }
    }),
  }

  constructor(
    private readonly url: string,
    private readonly owner: string,
    private readonly repo: string,
  ) {}

  route(method: string, url: URL, body: unknown): Exchange {
    const asked = `${method} ${url.pathname}`
    for (const route of Object.keys(this.routes)) {
      const params = new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(asked)?.groups
      if (params) return { route, url, params: { ...params }, body }
    }
    return { route: asked, url, params: {}, body }
  }

  answer(exchange: Exchange): StandInReply {
    const { owner, repo } = exchange.params
    return (owner === this.owner && repo === this.repo && this.routes[exchange.route]?.(exchange)) || NOT_FOUND
  }

  comment(
    pull: StandInPull,
    kind: 'inline' | 'conversation' | 'reviews',
    fields: Partial<Comment> & { body: string },
  ): Comment {
    const id = ++this.lastCommentId
    const comment = {
      id,
      html_url: `${pull.fields.html_url}#comment-${id}`,
      user: TOKEN_HOLDER,
      author_association: 'MEMBER',
      ...fields,
    }
    pull[kind].push(comment)
    return comment
  }

  /** What a browser gets at a pull request's address. */
  pageAt(address: string): string | null {
    const pull = this.pulls.find(({ fields }) => fields.html_url === address)?.fields
    if (!pull) return null
    const heading = `${pull.draft ? 'Draft pull request' : 'Pull request'} #${pull.number}: ${pull.title}`
    return `This page comes from a scripted stand-in for GitHub, on your own machine.\n\n${heading}\n${pull.head.ref} into ${pull.base.ref}\n\n${pull.body}`
  }

  private openPull({
    head,
    base,
    title,
    body,
    draft = false,
  }: {
    head: string
    base: string
    title: string
    body: string
    draft?: boolean
  }): StandInReply {
    if (draft && !this.allowsDrafts) return refusal('Draft pull requests are not supported in this repository.')
    if (this.pulls.some(({ fields }) => fields.state === 'open' && fields.head.ref === head)) {
      return refusal(`A pull request already exists for ${this.owner}:${head}.`)
    }
    const number = this.pulls.length + 1
    const html_url = `${this.url}/${this.owner}/${this.repo}/pull/${number}`
    const refs = { head: { ref: head }, base: { ref: base } }
    const fields: StandInPull['fields'] = {
      number,
      html_url,
      state: 'open',
      title,
      body,
      draft,
      merged_at: null,
      requested_reviewers: [],
      ...refs,
    }
    this.pulls.push({ fields, inline: [], conversation: [], reviews: [] })
    return { status: 201, body: fields }
  }

  private onPull(
    answer: (pull: StandInPull, exchange: Exchange) => StandInReply,
  ): (exchange: Exchange) => StandInReply {
    return (exchange) => {
      const pull = this.pulls[Number(exchange.params.pull_number ?? exchange.params.issue_number) - 1]
      return pull ? answer(pull, exchange) : NOT_FOUND
    }
  }
}

export const refusal = (message: string): StandInReply => ({
  status: 422,
  body: { message: 'Validation Failed', errors: [{ resource: 'PullRequest', code: 'custom', message }] },
})

function paged(url: URL, items: unknown[]): StandInReply {
  const size = Number(url.searchParams.get('per_page') ?? 30)
  const page = Number(url.searchParams.get('page') ?? 1)
  const next = new URL(url)
  next.searchParams.set('page', String(page + 1))
  const headers = page * size < items.length ? { link: `<${next.href}>; rel="next"` } : undefined
  return { status: 200, body: items.slice((page - 1) * size, page * size), headers }
}
