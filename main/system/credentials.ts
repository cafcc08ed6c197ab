import { GITHUB_TOKEN_VARIABLE } from './environment'

export const HIDDEN = '[hidden]'

// A token can stand in an address as its user, with no password.
const LOGIN_IN_ADDRESS = /(?<=\bhttps?:\/\/)[^\s/]+(?=@)/gi
/** Anything shorter is a placeholder, and would be found inside ordinary words. */
const LEAST_TOKEN_CHARS = 8

/** For a message that quotes an address, or a program that was given the GitHub token. */
export function withoutCredentials(text: string, env: NodeJS.ProcessEnv): string {
  return Object.entries(env)
    .flatMap(([name, value = '']) => (GITHUB_TOKEN_VARIABLE.test(name) ? [value.trim()] : []))
    .filter((token) => token.length >= LEAST_TOKEN_CHARS)
    .reduce((rest, token) => rest.replaceAll(token, HIDDEN), text.replace(LOGIN_IN_ADDRESS, HIDDEN))
}
