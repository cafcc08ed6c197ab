import { type Closer, type IssueComment, type IssueFields, TOKEN_HOLDER, type User } from './stand-in-shapes'

export interface NewIssue {
  title?: string
  body?: string | null
  labels?: string[]
  assignees?: string[]
  author?: string
}

const person = (login: string): User => ({ login, type: 'User' })

let lastTime = 0

/** Never the same twice, so that an edit is always later than what it edits. */
function now(): string {
  lastTime = Math.max(lastTime + 1, Date.now())
  return new Date(lastTime).toISOString()
}

/** One issue of the stand-in for GitHub. Its methods do what a person does on the issue's page. */
export class StandInIssue {
  readonly fields: IssueFields
  readonly comments: IssueComment[] = []
  /** The branches under "Development". A pull request from one takes its place there. */
  readonly linkedBranches: string[] = []
  readonly linkedPulls: number[] = []
  /** What closed it each time, oldest first. Null stands for a person. */
  readonly closers: (Closer | null)[] = []
  isDeleted = false

  constructor(
    readonly number: number,
    repositoryUrl: string,
    private readonly nextCommentId: () => number,
    { title = 'An issue', body = null, labels = [], assignees = [], author = 'reporter' }: NewIssue,
  ) {
    const at = now()
    this.fields = {
      number,
      node_id: `I_${number}`,
      html_url: `${repositoryUrl}/issues/${number}`,
      user: person(author),
      title,
      body,
      state: 'open',
      state_reason: null,
      locked: false,
      created_at: at,
      updated_at: at,
      labels: labels.map((name) => ({ name })),
      assignees: assignees.map(person),
    }
  }

  get body(): string {
    return this.fields.body ?? ''
  }

  get labels(): string[] {
    return this.fields.labels.map(({ name }) => name)
  }

  get assignees(): string[] {
    return this.fields.assignees.map(({ login }) => login)
  }

  /** Labels and assignees are replaced whole. */
  edit({ labels, assignees, ...texts }: Omit<NewIssue, 'author'>): void {
    this.change(texts)
    if (labels) this.change({ labels: [...new Set(labels)].map((name) => ({ name })) })
    if (assignees) this.change({ assignees: [...new Set(assignees)].map(person) })
  }

  comment(body: string, author = TOKEN_HOLDER.login): IssueComment {
    const [id, at] = [this.nextCommentId(), now()]
    const html_url = `${this.fields.html_url}#issuecomment-${id}`
    const comment = { id, body, html_url, user: person(author), created_at: at, updated_at: at }
    this.comments.push(comment)
    this.change({})
    return comment
  }

  /** GitHub keeps the first author's name on a comment, whoever edits it. */
  editComment(comment: IssueComment, body: string): IssueComment {
    this.change({})
    return Object.assign(comment, { body, updated_at: now() })
  }

  /** With no closer, it is closed by hand. */
  close(reason: IssueFields['state_reason'] = 'completed', closer: Closer | null = null): void {
    if (this.fields.state === 'open') this.closers.push(closer)
    this.change({ state: 'closed', state_reason: reason })
  }

  reopen(): void {
    this.change({ state: 'open', state_reason: 'reopened' })
  }

  /** A client that follows GitHub's 301 gets the issue under its new address. */
  transferTo(fullName: string): void {
    this.change({ html_url: `${new URL(this.fields.html_url).origin}/${fullName}/issues/1` })
  }

  private change(fields: Partial<IssueFields>): void {
    Object.assign(this.fields, fields, { updated_at: now() })
  }
}
