function without(env: NodeJS.ProcessEnv, names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value !== undefined && !names.test(name)))
}

export const GITHUB_TOKEN_VARIABLE = /^(GH|GITHUB)_(ENTERPRISE_)?TOKEN$/i

export const withoutGitHubToken = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => without(env, GITHUB_TOKEN_VARIABLE)

/**
 * Slipway can be started from a git hook, an alias or an editor. Their variables would point every git command at that
 * checkout, or change what a path or a diff means, or which settings `git config` reads.
 */
export const withoutRepositoryVariables = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  without(
    env,
    /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|CONFIG|CONFIG_PARAMETERS|DIFF_OPTS|ATTR_SOURCE|\w+_PATHSPECS)$/i,
  )

/** What an agent or a repository's command inherits. */
export function workerEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = without(
    withoutGitHubToken(withoutRepositoryVariables(env)),
    /^SLIPWAY_(JOB|CHANGE_DIR|PACKET|SCHEMA|RESULT)$/,
  )
  // Output goes to a real terminal, where a pager or a password prompt would wait for nobody.
  return { ...inherited, PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' }
}
