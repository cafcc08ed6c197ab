import { existsSync } from 'node:fs'
import { devNull } from 'node:os'
import { inMegabytes } from '../../contract/limits'
import { withoutCredentials } from '../system/credentials'
import { withoutGitHubToken, withoutRepositoryVariables } from '../system/environment'
import { adviceOn } from './advice'
import { runGitProcess } from './process'
import { runGitInShell } from './standing-shell'

export interface GitOptions {
  env?: Record<string, string>
  /** Settings for this command alone, each as `name=value`. */
  config?: string[]
  input?: string
  /** Exit codes other than 0 that are an answer, and not a failure. */
  expect?: number[]
  /** For a command that talks to a remote: it may need the GitHub token, must never prompt, and may stall. */
  network?: { silenceMinutes: number }
  signal?: AbortSignal
  mostBytes?: number
}

export class GitFailure extends Error {
  override readonly name = 'GitFailure'
  constructor(
    readonly command: string,
    readonly output: string,
  ) {
    super([`git ${command} failed: ${output}`, adviceOn(output)].filter(Boolean).join('\n'))
  }
}

export class GitOutputTooLarge extends Error {
  override readonly name = 'GitOutputTooLarge'
}

const OUTPUT_TAIL_CHARS = 4000
// Hooks that are settings, and not files, are turned off by event. Bookkeeping brings about no other.
const NO_HOOKS = [
  `core.hooksPath=${devNull}`,
  ...['reference-transaction', 'post-index-change', 'pre-auto-gc'].map((event) => `hook.${event}.enabled=false`),
]
// Any command that reads the index would start it, and would take its word for which files have changed.
const NO_MONITOR = 'core.fsmonitor='
// A copy of the index may be split. Git finds the large part by its checksum, and with none takes the small for the whole.
const WITH_CHECKSUM = 'index.skipHash=false'
// From 2.43 it can name any tree, such as one in which a worker has called its code binary.
const OWN_ATTRIBUTES = 'attr.tree='
const NO_SUBMODULES = 'submodule.recurse=false'
/** By command, git's defaults for those of a person's settings that would change what Slipway reads or touches. */
const DEFAULTS: Record<string, string[]> = {
  // It would refuse every snapshot that holds a new file with the other line ends.
  add: ['core.safecrlf=false'],
  commit: ['i18n.commitEncoding=UTF-8'],
  'commit-tree': ['i18n.commitEncoding=UTF-8'],
  'diff-tree': [OWN_ATTRIBUTES],
  grep: ['color.grep=never', NO_SUBMODULES, OWN_ATTRIBUTES],
  log: [
    'log.showSignature=false',
    'log.follow=false',
    'log.showRoot=true',
    'i18n.logOutputEncoding=UTF-8',
    'trailer.separators=:',
  ],
  // No snapshot holds the edits inside a submodule.
  'read-tree': [NO_SUBMODULES],
  restore: [NO_SUBMODULES],
  status: ['status.showUntrackedFiles=normal'],
  switch: [NO_SUBMODULES],
}
/** A run has over a hundred of these, most of them for snapshots. */
const FREQUENT = new Set([
  ...['add', 'write-tree', 'commit-tree', 'update-ref', 'update-index', 'reset'],
  ...['diff-tree', 'diff-files', 'ls-files', 'ls-tree', 'log', 'rev-list', 'merge-base'],
  ...['config', 'remote', 'var', 'rev-parse', 'symbolic-ref', 'for-each-ref', 'worktree list'],
])
export const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
}

/** Slipway's own fetches, refs and copies of the index come before any trust, and are nothing that a hook guards. */
const isBookkeeping = ([command]: string[], { env }: GitOptions): boolean =>
  command === 'fetch' || command === 'update-ref' || env?.GIT_INDEX_FILE !== undefined

const suitsShell = ([command = '', verb]: string[], { input, network, signal, mostBytes }: GitOptions): boolean =>
  process.platform === 'linux' &&
  FREQUENT.has(command === 'worktree' ? `worktree ${verb}` : command) &&
  [input, network, signal, mostBytes].every((option) => option === undefined)

const withoutProgress = (output: string): string =>
  output
    .split(/\r?\n/)
    .map((line) => line.split('\r').at(-1))
    .join('\n')
    .trim()

/** Runs git in one folder. */
export class Git {
  constructor(
    readonly folder: string,
    readonly env: NodeJS.ProcessEnv,
    private readonly config: string[] = [],
  ) {}

  at(folder: string, config: string[] = []): Git {
    return new Git(folder, this.env, [...this.config, ...config])
  }

  /** For a checkout of someone else's code, where a hook or a filter with a relative path would be their program. */
  async withoutPrograms(): Promise<Git> {
    const keys = await this.lookUp([
      'config',
      '--name-only',
      '--get-regexp',
      '^filter\\..*\\.(clean|smudge|process|required)$|^hook\\..*\\.event$',
    ])
    const blanks = (keys?.split('\n') ?? []).map((key) => `${key}=`)
    return new Git(this.folder, this.env, [...NO_HOOKS, ...blanks])
  }

  /** The output without its final newline. */
  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).stdout.replace(/\n$/, '')
  }

  /** For a question that git answers with exit code 1 when there is no such thing. */
  async lookUp(args: string[]): Promise<string | null> {
    return (await this.text(args, { expect: [1] })) || null
  }

  commitOf(revision: string): Promise<string | null> {
    return this.lookUp(['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`])
  }

  /** False, too, for a commit that this repository does not have. */
  async isAncestor(commit: string, of: string): Promise<boolean> {
    const args = ['merge-base', '--is-ancestor', '--end-of-options', commit, of]
    return (await this.run(args, { expect: [1, 128] })).exitCode === 0
  }

  async run(args: string[], options: GitOptions = {}): Promise<{ stdout: string; exitCode: number }> {
    const { expect = [], config = [], network, input, signal, mostBytes = Infinity } = options
    if (!existsSync(this.folder)) throw new Error(`The folder ${this.folder} does not exist. Check the path.`)
    signal?.throwIfAborted()
    const unhooked = isBookkeeping(args, options) ? NO_HOOKS : []
    const [command = ''] = args
    const summed = options.env?.GIT_INDEX_FILE ? [WITH_CHECKSUM] : []
    const own = [NO_MONITOR, ...unhooked, ...summed, ...(DEFAULTS[command] ?? [])]
    const settings = [...own, ...this.config, ...config].flatMap((setting) => ['-c', setting])
    const start = suitsShell(args, options) ? runGitInShell : runGitProcess
    const { stdout, stderr, exitCode, cutOff, isTooLarge } = await start([...settings, ...args], {
      cwd: this.folder,
      env: this.environment(options),
      variables: options.env,
      silenceMinutes: network?.silenceMinutes,
      input,
      signal,
      mostBytes,
    })
    if (isTooLarge) {
      const limit = `the limit of ${inMegabytes(mostBytes)}`
      throw new GitOutputTooLarge(`What "git ${args.join(' ')}" reads is over ${limit}. Leave that out of the change.`)
    }
    // By the exit code alone: a hook can fail without a word, and git can warn and succeed.
    if (exitCode !== null && (exitCode === 0 || expect.includes(exitCode))) return { stdout, exitCode }
    const output = [withoutCredentials(withoutProgress(stdout + stderr), this.env), cutOff].filter(Boolean).join('\n')
    throw new GitFailure(command, output.slice(-OUTPUT_TAIL_CHARS) || `exit code ${exitCode}, with no message`)
  }

  private environment({ network }: GitOptions): NodeJS.ProcessEnv {
    const inherited = withoutRepositoryVariables(this.env)
    return {
      // Local commands run hooks, and a worker may have written those.
      ...(network ? { ...inherited, ...NO_PROMPTS } : withoutGitHubToken(inherited)),
      // A replacement ref would let a review see one object while another is pushed.
      GIT_NO_REPLACE_OBJECTS: '1',
      // Some failures are known only by their words. Unlike LC_ALL, this leaves a hook its character set.
      LANGUAGE: 'en',
    }
  }
}
