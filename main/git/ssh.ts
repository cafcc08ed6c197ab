import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { withoutGitHubToken } from '../system/environment'
import type { Address } from './address'
import type { Git } from './git'

const SSH_TIMEOUT_MS = 10_000

/** The host behind an alias in the person's ssh settings. `ssh -G` prints those, and connects to nothing. */
export async function hostBehind(git: Git, { host }: Address): Promise<string> {
  const { env } = git
  // The program that git itself would run, since its arguments can name other settings.
  const command = env.GIT_SSH_COMMAND || (await git.lookUp(['config', '--get', 'core.sshCommand']))
  try {
    // `host` holds nothing that a shell reads.
    const asking = promisify(execFile)(command || env.GIT_SSH || 'ssh', ['-G', host], {
      cwd: git.folder,
      env: withoutGitHubToken(env),
      shell: Boolean(command),
      timeout: SSH_TIMEOUT_MS,
    })
    asking.child.stdin?.end()
    return /^hostname (\w[\w.-]*)\r?$/m.exec((await asking).stdout)?.[1] ?? host
  } catch {
    // It is not OpenSSH, or is not there.
    return host
  }
}

/** Slipway lets ssh ask nothing, so what would have been a question in a terminal is a failure here. */
export function sshAdvice(output: string, remote: string): string | null {
  if (/REMOTE HOST IDENTIFICATION HAS CHANGED/.test(output))
    return "The server's key is not the one that ssh knows. Check it with whoever runs the server."
  if (/Host key verification failed/.test(output))
    return `ssh does not know this server yet. Run "git fetch ${remote}" in a terminal, and check its key there.`
  if (/Permission denied \([\w,-]*publickey/.test(output))
    return 'The server took none of your keys. If yours has a passphrase, load it with "ssh-add".'
  return null
}
