import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { program } from '../../main/cli/program'
import { Settings } from '../../main/settings/settings'
import { CHECKOUT } from '../support/project'

const proseOf = (page) => readFileSync(join(CHECKOUT, page), 'utf8').replace(/^```[^]*?^```/gm, '')

const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

const commandsUnder = (parent, path = []) =>
  parent.commands.flatMap((command) => {
    const words = [...path, command.name()]
    return command.commands.length > 0 ? commandsUnder(command, words) : [{ name: words.join(' '), command }]
  })

test('every link in the manual leads somewhere, and the README leads to every page', () => {
  const pages = readdirSync(join(CHECKOUT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
  const links = ['README.md', ...pages].flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  )
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(CHECKOUT, target)) || (anchor && !anchorsIn(target).includes(anchor))
  expect(links.filter(isBroken)).toEqual([])
  const fromReadme = links.filter(({ page }) => page === 'README.md').map(({ target }) => target)
  expect(pages.filter((page) => !fromReadme.includes(page))).toEqual([])
})

test('the CLI reference has every command, and exactly the flags that exist', () => {
  const reference = proseOf('docs/cli.md')
  const commands = commandsUnder(program)
  expect(commands.map(({ name }) => name).filter((name) => !new RegExp(`\`${name}[ \`]`).test(reference))).toEqual([])
  const flags = [program, ...commands.map(({ command }) => command)].flatMap(({ options }) => options)
  expect(new Set(reference.match(/--[a-z][a-z-]*/g))).toEqual(new Set(['--help', ...flags.map(({ long }) => long)]))
})

test('the settings reference has every setting', () => {
  const reference = proseOf('docs/settings.md')
  const keys = Object.entries(Settings.shape).flatMap(([section, schema]) => {
    const fields = schema.unwrap().shape
    return fields ? Object.keys(fields).map((field) => `${section}.${field}`) : section
  })
  expect(keys).toContain('slipway.verify')
  expect(keys.filter((key) => !new RegExp(`\`${key}[.\`]`).test(reference))).toEqual([])
})
