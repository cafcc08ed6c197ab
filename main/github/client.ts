import { setTimeout as sleep } from 'node:timers/promises'
import type { Git } from '../git/git'
import { findToken, type GitHubRepository, gitHubRepositoryOf, howToSetToken } from './connection'
import { explainFailure, GitHubFailure } from './failures'
import type * as library from './octokit'
import { fetchWhole } from './whole-reply'

const RETRY_BASE_MS = 300
// The plugin's own list, and 429: asking again at once is what GitHub bans a token for.
const FINAL_STATUSES = [400, 401, 403, 404, 410, 422, 429, 451]
// Fine-grained tokens, and those of apps and workflows.
const HAS_OWN_PERMISSIONS = /^(github_pat|gh[su])_/
const WRITE_ATTEMPTS = 3
const LONGEST_WAIT_SECONDS = 60
// That is the pace which GitHub asks for. The plugin would keep three seconds between writes that notify someone. It
// does not document this option, so a later version may ignore it, which would only be slower.
const ONE_WRITE_A_SECOND = { triggersNotification: () => false }
// That pace is GitHub's wish. A stand-in on this machine has none; a tunnel to an Enterprise Server has a path.
const STAND_IN = /^http:\/\/127\.0\.0\.1:\d+$/
const UNPACED: object = { write: { key: () => ({ schedule: () => {} }) } }
const SILENT = { debug: () => {}, info: () => {}, warn: () => {}, error: () => {} }

type RepositoryData = Awaited<ReturnType<GitHub['octokit']['repos']['get']>>['data']

export class GitHub {
  readonly octokit: InstanceType<typeof library.Client>
  /** The `owner` and `repo` that every call takes. */
  readonly names: { owner: string; repo: string }
  /** The token may then do less than the person whose role a repository's `permissions` show. */
  readonly hasOwnPermissions: boolean
  private hasCurrentName = false

  constructor(
    { Client }: typeof library,
    readonly repository: GitHubRepository,
    token: string,
    private readonly signal?: AbortSignal,
  ) {
    const waitOnce = (seconds: number, _options: unknown, _octokit: unknown, retries: number): boolean =>
      retries === 0 && seconds < LONGEST_WAIT_SECONDS
    const pace = { ...ONE_WRITE_A_SECOND, ...(STAND_IN.test(repository.apiUrl) && UNPACED) }
    this.names = { owner: repository.owner, repo: repository.repo }
    this.hasOwnPermissions = HAS_OWN_PERMISSIONS.test(token)
    this.octokit = new Client({
      auth: token,
      baseUrl: repository.apiUrl,
      userAgent: 'slipway',
      log: SILENT,
      request: { signal, fetch: fetchWhole },
      retry: { retryAfterBaseValue: RETRY_BASE_MS, retries: 2, doNotRetry: FINAL_STATUSES },
      throttle: { onRateLimit: waitOnce, onSecondaryRateLimit: waitOnce, ...pace },
    })
    // The address of a list's next page comes from the server, and behind a proxy names another host.
    const { origin } = new URL(repository.apiUrl)
    this.octokit.hook.before('request', (options) => {
      options.url = options.url.replace(/^https?:\/\/[^/]*/i, origin)
    })
  }

  get fullName(): string {
    return `${this.names.owner}/${this.names.repo}`
  }

  async ask<T>(doing: string, request: () => Promise<T>): Promise<T> {
    try {
      return await request()
    } catch (error) {
      throw explainFailure(error, doing, this.fullName, howToSetToken(this.repository))
    }
  }

  /**
   * Makes something on GitHub at most once. A 502 can follow a write that went through, so Octokit's blind retry is
   * turned off, and every attempt looks first.
   */
  async ensure<T>(
    doing: string,
    find: () => Promise<T | undefined>,
    make: (options: { request: object }) => Promise<T>,
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const found = await this.ask(doing, find)
      if (found !== undefined) return found
      try {
        return await this.ask(doing, () => make({ request: { retries: 0, signal: this.signal } }))
      } catch (error) {
        if (!(error instanceof GitHubFailure && error.isTransient) || attempt === WRITE_ATTEMPTS) throw error
        await sleep(RETRY_BASE_MS * attempt, undefined, { signal: this.signal })
      }
    }
  }

  /** From then on `names` are those that it has now, which a rename or a transfer makes differ from the remote's. */
  async readRepository(): Promise<RepositoryData> {
    const { data } = await this.ask('reading the repository', () => this.octokit.repos.get(this.names))
    Object.assign(this.names, { owner: data.owner.login, repo: data.name })
    this.hasCurrentName = true
    return data
  }

  /** Whether the address is that of a pull request or an issue here, by the remote's name or by the current one. */
  async holds(address: string, kind: 'pull' | 'issues'): Promise<boolean> {
    const isUnder = ({ owner, repo }: GitHub['names']): boolean =>
      address.toLowerCase().includes(`/${owner}/${repo}/${kind}/`.toLowerCase())
    if (isUnder(this.repository)) return true
    if (!this.hasCurrentName) await this.readRepository()
    return isUnder(this.names)
  }

  /** GitHub does not say what a token may write. So this takes a write that is never valid, and sees how it is refused. */
  async checkPermission(doing: string, invalidWrite: () => Promise<unknown>): Promise<void> {
    await this.ask(doing, invalidWrite).catch((error: unknown) => {
      if (!(error instanceof GitHubFailure && error.status === 422)) throw error
    })
  }

  /** For the repository that takes the branch: this one, or a fork of it. */
  async checkPushAccess({ owner, repo } = this.names): Promise<void> {
    const { data } = await this.ask('checking the token', () => this.octokit.repos.get({ owner, repo }))
    if (mayPush(data.permissions)) return
    const orFork =
      data.allow_forking === false || `${owner}/${repo}` !== this.fullName
        ? ''
        : ' Or fork it, and add the fork with "git remote add fork ADDRESS": the pull request is then opened from there.'
    throw new Error(`The GitHub token cannot push to ${owner}/${repo}. Use one that can.${orFork}`)
  }
}

/** An app's token, such as the one in GitHub Actions, shows no permission at all, whatever it may do. */
export const mayPush = (permissions?: { push: boolean; pull: boolean }): boolean =>
  permissions?.push !== false || permissions.pull === false

/** `client` is null without a token, and the whole is null when the remote is not on GitHub. */
export async function reachGitHub(
  git: Git,
  remote: string | null,
  signal?: AbortSignal,
): Promise<{ repository: GitHubRepository; client: GitHub | null } | null> {
  const repository = await gitHubRepositoryOf(git, remote)
  if (!repository) return null
  const token = await findToken(repository, git.env)
  return { repository, client: token ? new GitHub(await import('./octokit'), repository, token, signal) : null }
}
