import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { finePrint, TEXTS } from '../../main/cli/fine-print'
import { PRINTS } from '../../main/cli/fine-print/json'
import { program } from '../../main/cli/program'
import { checkBody } from '../../main/plans/body/check'
import { Settings } from '../../main/settings/settings'
import { CHECKOUT } from '../support/project'

const pages = readdirSync(join(CHECKOUT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
const textOf = (page) => readFileSync(join(CHECKOUT, page), 'utf8')
const proseOf = (page) => textOf(page).replace(/^```[^]*?^```/gm, '')

const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

const flagsIn = (text) => text.match(/--[a-z][a-z-]*/g) ?? []

const commandsUnder = (parent, path = []) =>
  parent.commands.flatMap((command) => {
    const words = [...path, command.name()]
    return command.commands.length > 0 ? commandsUnder(command, words) : [{ name: words.join(' '), command }]
  })

test('every link in the manual leads somewhere, and the README leads to every page', () => {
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
  expect(new Set(flagsIn(reference))).toEqual(new Set(['--help', ...flags.map(({ long }) => long)]))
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

test('every example of settings is accepted, and the example of a plan has no fault', () => {
  const examples = pages.flatMap((page) => [...textOf(page).matchAll(/^ *```yaml\n([^]*?)^ *```/gm)])
  expect(examples.length).toBeGreaterThan(5)
  for (const [, example] of examples) expect(Settings.safeParse(parse(example)).error, example).toBeUndefined()
  expect(checkBody(textOf('docs/examples/plan-issue.md'))).toEqual([])
})

function helpOf(command) {
  let help = ''
  const { writeOut } = command.configureOutput()
  command.configureOutput({ writeOut: (piece) => (help += piece) }).outputHelp()
  command.configureOutput({ writeOut })
  return help
}

test("each piece of fine print is in its command's help, within 80 columns, and names no unknown flag", () => {
  const subcommand = (parent, word) => parent.commands.find((each) => each.name() === word)
  const inOneLine = (text) => text.replace(/\s+/g, ' ')
  for (const [name, text] of [...TEXTS, PRINTS].flatMap(Object.entries)) {
    const command = name.split(' ').filter(Boolean).reduce(subcommand, program)
    expect(inOneLine(helpOf(command))).toContain(inOneLine(text))
    expect(finePrint({ command })).not.toMatch(/.{81}/)
    expect(flagsIn(textOf('docs/cli.md'))).toEqual(expect.arrayContaining(flagsIn(text)))
  }
})
