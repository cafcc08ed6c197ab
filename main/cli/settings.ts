import { EXIT_CODES, UsageError } from '../../contract/errors'
import { describeValue, editsFor } from '../../contract/setting-values'
import type { Edit, Scope, Setting, SettingsView } from '../../contract/settings'
import { call } from '../../contract/transport'
import { describeSetting, viewSettings } from '../api/settings-view'
import { Repository } from '../git/repository'
import { kindOf } from '../settings/keys'
import { readSettings } from '../settings/settings'
import { findPrograms, settleTrust, trustOnly, withSession } from './attend'
import { settingMeant } from './mistyped'
import { type GlobalOptions, note, print } from './output'

interface Options extends GlobalOptions {
  user?: boolean
  unset?: boolean
  propose?: boolean
  accept?: boolean
  rules?: boolean
}

export async function settings(key: string, options: Options, [, ...values]: string[]): Promise<number> {
  if ((options.propose || options.accept) && key) throw new UsageError('The proposal takes no key. Leave it out.')
  if (options.rules && key) throw new UsageError('--rules takes no key. Leave it out.')
  if (options.unset && (!key || values.length > 0)) throw new UsageError('--unset takes a key, and no value.')
  if (options.unset || values.length > 0) return save(options, () => [{ key, value: values }])
  if (options.accept) return save(options, acceptedIn)

  await findPrograms()
  await trustOnly(options)
  const repository = await Repository.open(options.repo ?? '.', process.env)
  if (kindOf(key)) {
    const setting = describeSetting(readSettings(repository), key)
    const value = options.user ? setting.user : setting.value
    // The value alone, a line for each item, so that a script can use it.
    print(options.json, setting, () => [value ?? []].flat().join('\n'))
    return EXIT_CODES.done
  }
  const view = await viewSettings(repository)
  if (options.propose) print(options.json, view.suggestions, () => describeProposal(view))
  else if (options.rules) print(options.json, view.rules, () => describeRules(view))
  else list(view, key, options)
  return EXIT_CODES.done
}

const guessAt = (typed: string, { settings }: SettingsView): string =>
  kindOf(typed)
    ? ''
    : settingMeant(
        typed,
        settings.map(({ key }) => key),
      )

function list(view: SettingsView, prefix: string, { json, user }: Options): void {
  const under = view.settings.filter(({ key }) => !prefix || key.toLowerCase().startsWith(`${prefix.toLowerCase()}.`))
  if (under.length === 0)
    throw new UsageError(`There is no setting called ${prefix}.${guessAt(prefix, view)} "slipway settings" lists them.`)
  const shown = under.filter(({ scopes }) => !user || scopes.includes('user'))
  print(json, shown, () => describeSettings(shown))
}

function acceptedIn({ suggestions }: SettingsView): Edit[] {
  const edits = editsFor(suggestions.filter(({ isChosen }) => isChosen))
  if (edits.length === 0) note('There is nothing to accept: the files suggest no command that is not set yet.')
  return edits
}

function save(options: Options, editsIn: (view: SettingsView) => Edit[]): Promise<number> {
  const scope: Scope = options.user ? 'user' : 'project'
  return withSession(
    options,
    async (session) => {
      const view = await call(session, 'settings.get', {})
      const { name, version } = view.files[scope]
      const edits = editsIn(view)
      const { problems } = await call(session, 'settings.save', { scope, version, edits })
      if (problems.length > 0)
        throw new UsageError(problems.map(({ key, message }) => `${key}: ${message}${guessAt(key, view)}`).join('\n'))

      const now = readSettings(session.repository)
      const saved = edits.map(({ key }) => describeSetting(now, key))
      print(options.json, options.accept ? saved : saved[0], () => describeSettings(saved))
      for (const { origin } of saved.filter((each) => each[scope] !== null && each.origin !== name))
        note(`It is saved in ${name}, but ${origin} overrides it.`)
      if (options.trust || options.accept) await settleTrust(session, options)
      if ((await call(session, 'repository.get', {})).trust)
        note('The commands are not trusted as they now stand. The next run shows them, and asks.')
      return EXIT_CODES.done
    },
    { isQuiet: true },
  )
}

function describeSettings(settings: Setting[]): string {
  const width = Math.max(...settings.map(({ key }) => key.length))
  const describe = ({ key, value, origin }: Setting): string =>
    `${key.padEnd(width)}  ${describeValue(value)}${value === null ? '' : `  (${origin ?? 'default'})`}`
  return settings.map(describe).join('\n')
}

function describeRules({ rules }: SettingsView): string {
  const width = Math.max(...rules.map(({ name }) => name.length))
  const lines = rules.flatMap(({ name, value, origin, about, problem }) => [
    `${name.padEnd(width)}  ${value}  (${origin ?? 'default'})  ${about}`,
    ...(problem ? [`  ! ${problem}`] : []),
  ])
  return lines.join('\n')
}

function describeProposal({ suggestions, files }: SettingsView): string {
  if (suggestions.length === 0) return "The repository's files suggest no command that is not set yet."
  return [
    ...suggestions.map(
      ({ key, value, source, isChosen }) => `[${isChosen ? 'x' : ' '}] ${key.padEnd(14)}  ${value}  (from ${source})`,
    ),
    '',
    `"slipway settings --accept" writes the ticked ones to ${files.project.name}.`,
    '"slipway settings KEY VALUE..." sets one your own way.',
  ].join('\n')
}
