import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Git } from '../git/git'

export interface GitHubRepository {
  owner: string
  repo: string
  apiUrl: string
  webUrl: string
  host: string
}

const PUBLIC_API = 'https://api.github.com'
const GH_TIMEOUT_MS = 10_000
const REMOTE_URL =
  /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+(?=\/[^/]+\/))?[:/]\/?([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/i

/** Null when the address is neither on github.com nor on the server that `GITHUB_API_URL` names. */
export function parseGitHubRemote(url: string, env: NodeJS.ProcessEnv): GitHubRepository | null {
  const [, named, owner, repo] = REMOTE_URL.exec(url.trim()) ?? []
  if (!named || !owner || !repo) return null
  const host = named.toLowerCase().replace(/^(ssh|www)\.github\.com$/, 'github.com')
  const apiUrl = (env.GITHUB_API_URL || PUBLIC_API).replace(/\/+$/, '')
  const api = new URL(apiUrl)
  if (host === 'github.com') return { owner, repo, apiUrl, host, webUrl: `https://github.com/${owner}/${repo}` }
  if (host !== api.hostname.replace(/^api\./, '')) return null
  return { owner, repo, apiUrl, host, webUrl: `${api.protocol}//${api.host.replace(/^api\./, '')}/${owner}/${repo}` }
}

/** Goes by the address as it is configured, before any `insteadOf` rewrites it. */
export async function gitHubRepositoryOf(git: Git, remote: string | null): Promise<GitHubRepository | null> {
  const url = remote && (await git.lookUp(['config', '--get', `remote.${remote}.url`]))
  return url ? parseGitHubRemote(url, git.env) : null
}

export async function findToken({ host }: GitHubRepository, env: NodeJS.ProcessEnv): Promise<string | null> {
  const given = env.GH_TOKEN || env.GITHUB_TOKEN
  if (given) return given.trim()
  try {
    const { stdout } = await promisify(execFile)('gh', ['auth', 'token', '--hostname', host], {
      env,
      timeout: GH_TIMEOUT_MS,
    })
    return stdout.trim() || null
  } catch {
    // `gh` is not installed, or not logged in.
    return null
  }
}

export const HOW_TO_SET_TOKEN = 'Set GH_TOKEN, or run "gh auth login".'
