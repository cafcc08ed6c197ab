// The fields of GitHub's objects that the stand-in holds.

export interface User {
  login: string
  type: 'User' | 'Bot'
}

export const TOKEN_HOLDER: User = { login: 'token-holder', type: 'User' }

export interface CheckRun {
  name: string
  status: string
  conclusion: string | null
  html_url?: string
  id?: number
  app?: { slug: string }
  check_suite?: { id: number }
}

export interface WorkflowRun {
  id: number
  workflow_id: number
  check_suite_id: number
  event: string
}

export interface CommitStatus {
  context: string
  state: string
  description?: string
}

export interface Mergeability {
  mergeable: boolean | null
  mergeable_state: string
}

export interface Comment {
  id: number
  body: string
  html_url: string
  user: User
  author_association: string
  in_reply_to_id?: number
  path?: string
  line?: number
  state?: string
  commit_id?: string
}

export interface IssueFields {
  number: number
  node_id: string
  html_url: string
  user: User
  title: string
  body: string | null
  state: 'open' | 'closed'
  state_reason: 'completed' | 'not_planned' | 'duplicate' | 'reopened' | null
  locked: boolean
  labels: { name: string }[]
  assignees: User[]
  created_at: string
  updated_at: string
}

export interface IssueComment extends Pick<Comment, 'id' | 'body' | 'html_url' | 'user'> {
  created_at: string
  updated_at: string
}

export type Closer = { pull: number } | { commit: string }

export interface StandInPull {
  fields: {
    number: number
    node_id: string
    html_url: string
    user: User
    state: 'open' | 'closed'
    title: string
    body: string
    draft: boolean
    merged_at: string | null
    merge_commit_sha?: string
    head: { ref: string; label?: string; sha?: string }
    base: { ref: string }
    requested_reviewers: User[]
  }
  /** Left out, it follows from the branches. */
  mergeability?: Mergeability
  inline: Comment[]
  conversation: Comment[]
  reviews: Comment[]
  events: { event: string; requested_reviewer?: User }[]
}
