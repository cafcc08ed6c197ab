import { existsSync } from 'node:fs'
import { devNull } from 'node:os'
import { simpleGit } from 'simple-git'
import { messageOf } from '../../contract/errors'
import { withoutGitHubToken, withoutRepositoryVariables } from '../system/environment'
import { adviceOn } from './advice'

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
export const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
}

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

  at(folder: string): Git {
    return new Git(folder, this.env, this.config)
  }

  /** For a checkout of someone else's code. A relative `core.hooksPath` would find their hooks there, and run them. */
  withoutHooks(): Git {
    return new Git(this.folder, this.env, [`core.hooksPath=${devNull}`, 'core.fsmonitor=false'])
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
    const { expect = [], network, signal, mostBytes = Infinity } = options
    if (!existsSync(this.folder)) throw new Error(`The folder ${this.folder} does not exist. Check the path.`)
    signal?.throwIfAborted()
    const env = this.environment(options)
    const stopper = new AbortController()
    const stop = (): void => stopper.abort(signal?.reason)
    let exitCode = 0
    let bytes = 0

    const client = simpleGit({
      baseDir: this.folder,
      abort: stopper.signal,
      config: [...this.config, ...(options.config ?? [])],
      // The variables and settings that simple-git distrusts are the user's own here, and their git depends on them.
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      unsafe: { allowAbbreviatedOptions: true },
      // By default it stops reading 50 ms after the exit, which on a busy machine cuts the output short.
      completion: { onClose: true, onExit: 5000 },
      // Given an empty string, it would write nothing and leave stdin open.
      input: () => (options.input === '' ? Buffer.alloc(0) : options.input),
      ...(network && { timeout: { block: network.silenceMinutes * 60_000 } }),
      // It judges by stderr, but a hook can fail without a word, and git can warn and succeed.
      errors: (error, result) => {
        exitCode = result.exitCode
        if (exitCode === 0 || expect.includes(exitCode)) return undefined
        const output = Buffer.concat([...result.stdOut, ...result.stdErr])
        return output.length > 0 ? output : (error ?? Buffer.from(`exit code ${exitCode}, with no message`))
      },
    })
    client.env(env).outputHandler((_command, stdout) => {
      stdout.on('data', (chunk: Buffer) => {
        if ((bytes += chunk.length) > mostBytes) stopper.abort(new GitOutputTooLarge())
      })
      // simple-git waits 50 ms more for a command that has printed nothing, even once its pipes have closed.
      stdout.on('end', () => stdout.emit('data', Buffer.alloc(0)))
    })

    signal?.addEventListener('abort', stop)
    try {
      const stdout = await client.raw(args)
      stopper.signal.throwIfAborted()
      return { stdout, exitCode }
    } catch (error) {
      stopper.signal.throwIfAborted()
      if (messageOf(error).includes('spawn git ENOENT'))
        throw new Error('git is not on PATH. Install git.', { cause: error })
      throw new GitFailure(args[0] ?? '', withoutProgress(messageOf(error)).slice(-OUTPUT_TAIL_CHARS))
    } finally {
      signal?.removeEventListener('abort', stop)
    }
  }

  private environment({ network, env }: GitOptions): NodeJS.ProcessEnv {
    const inherited = withoutRepositoryVariables(this.env)
    return {
      // Local commands run hooks, and a worker may have written those.
      ...(network ? { ...inherited, ...NO_PROMPTS } : withoutGitHubToken(inherited)),
      // A replacement ref would let a review see one object while another is pushed.
      GIT_NO_REPLACE_OBJECTS: '1',
      ...env,
    }
  }
}
