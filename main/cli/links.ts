import { resolve } from 'node:path'
import { EXIT_CODES, UsageError } from '../../contract/errors'
import type { LinkedSource, ListedLink } from '../../contract/links'
import { call } from '../../contract/transport'
import { shellWord } from '../../contract/words'
import { withSession } from './attend'
import { type GlobalOptions, print } from './output'

/** Git allows neither a colon nor two dots in a branch's name. */
export function parseLinked(typed: string): LinkedSource {
  const [, name, into, branch] = /^([^:]+):(?=[^:]+$)(?:([^:]+?)\.{2,3})?([^:]+)$/.exec(typed.trim()) ?? []
  if (name && branch) return { name, branch, into }
  throw new UsageError(`"${typed}" names no branch of a link. Give --link NAME:BRANCH, or --link NAME:BASE..BRANCH.`)
}

const describe = ({ name, packageName, path, problem }: ListedLink): string =>
  `${name}  ${packageName}  ${path}${problem ? `\n! ${problem}` : ''}`

export const list = (_: string, options: GlobalOptions): Promise<number> =>
  withSession(options, async (session) => {
    const links = await call(session, 'links.list', {})
    print(
      options.json,
      links,
      () => links.map(describe).join('\n') || 'No repository is linked. "slipway links add PATH" links one.',
    )
    return EXIT_CODES.done
  })

export const add = (path: string, options: GlobalOptions & { name?: string; package?: string }): Promise<number> =>
  withSession(options, async (session) => {
    const link = await call(session, 'links.add', {
      path: resolve(path),
      name: options.name,
      packageName: options.package,
    })
    const next = `To review a branch of each together: slipway review BRANCH --deep --link ${shellWord(link.name)}:BRANCH`
    print(options.json, link, () => `Linked ${link.path} as ${link.name}, the package ${link.packageName}.\n${next}`)
    return EXIT_CODES.done
  })

export const remove = (name: string, options: GlobalOptions): Promise<number> =>
  withSession(options, async (session) => {
    const link = await call(session, 'links.remove', { name })
    print(options.json, link, () => `${link.name} is no longer linked. ${link.path} is as it was.`)
    return EXIT_CODES.done
  })
