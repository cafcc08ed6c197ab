// Keeps what is private to this machine out of a command's output, before that goes on an issue.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../contract/limits'
import { HIDDEN } from '../system/credentials'

const SECRET_NAME =
  /TOKEN|SECRET|PASS(?:WORD|WD|PHRASE|$|_)|CREDENTIAL|KEY|AUTH(?!OR)|COOKIE|SESSION|PRIVATE|DSN|WEBHOOK|_P(?:AT|WD)$/i
const PASSWORD_IN_URL = /:\/\/[^\s:@/]*:([^\s@/]+)@/g
const ASSIGNED = /[=:]\s*(?:"([^"]*)"|'([^']*)'|([^\s"',;]+))/g
/** Hiding "1" or "true" wherever it stands would leave nothing to read, and would itself give the value away. */
const LEAST_CHARS = 4
const LEAST_KEY_CHARS = 8
const COMMONPLACE = /^(?:true|false|null|none)$/i

const passwordsIn = (text: string): string[] => [...text.matchAll(PASSWORD_IN_URL)].map(([, password = '']) => password)

const assignedIn = (line: string): string[] =>
  [...line.matchAll(ASSIGNED)].map(([, double, single, bare]) => double ?? single ?? bare ?? '')

export const secretsInEnvironment = (env: NodeJS.ProcessEnv): string[] =>
  Object.entries(env).flatMap(([name, value = '']) => [
    ...(SECRET_NAME.test(name) ? value.split(/\r?\n/) : []),
    ...passwordsIn(value),
  ])

/** Each line, and each value on it, whether the file is a .env, JSON, YAML or a key. */
const secretsInText = (text: string): string[] =>
  text
    .split(/\r?\n/)
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .flatMap((line) => [line, line.slice(line.search(/[=:]/) + 1), ...assignedIn(line), ...passwordsIn(line)])

/**
 * Those that can be taken out of a plan or a title. A port, a mode or a password like "postgres" is a common word there.
 * `inFiles` is what `secretsInFiles` gave.
 */
export function keysAmong(inFiles: string[], env: NodeJS.ProcessEnv): string[] {
  const valuesOf = (line: string): string[] =>
    SECRET_NAME.test(/([\w.-]{1,100})["']?\s*[=:]/.exec(line.slice(0, 200))?.[1] ?? '')
      ? assignedIn(line)
      : passwordsIn(line)
  return [...inFiles.flatMap(valuesOf), ...secretsInEnvironment(env)].filter(
    (value) => value.length >= LEAST_KEY_CHARS && /\P{L}/u.test(value),
  )
}

/** Null when they cannot all be read, or hold more than can be searched for. No output is then safe to show. */
export function secretsInFiles(paths: string[]): string[] | null {
  try {
    return textsUnder(paths)?.flatMap(secretsInText) ?? null
  } catch {
    return null
  }
}

function textsUnder(paths: string[]): string[] | null {
  const texts: string[] = []
  const waiting = [...paths]
  let left: number = LIMITS.documentBytes
  for (const path of waiting) {
    const stats = statSync(path, { throwIfNoEntry: false })
    // An empty file costs time too.
    left -= Math.max(stats?.size ?? 0, 1024)
    if (left < 0) return null
    if (stats?.isDirectory()) for (const name of readdirSync(path)) waiting.push(join(path, name))
    else if (stats?.isFile()) texts.push(readFileSync(path, 'utf8'))
  }
  return texts
}

/** Secrets that overlap are hidden as one, so that hiding the first leaves no part of the second. */
export function withoutSecrets(text: string, secrets: string[]): string {
  const isHidden = new Uint8Array(text.length)
  for (const secret of new Set(secrets.map((each) => each.trim()))) {
    if (secret.length < LEAST_CHARS || COMMONPLACE.test(secret)) continue
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1))
      isHidden.fill(1, at, at + secret.length)
  }
  return text.replace(/[^]/g, (char, at: number) => (!isHidden[at] ? char : isHidden[at - 1] ? '' : HIDDEN))
}
