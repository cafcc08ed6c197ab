import { Terminal } from '@xterm/headless'
import fc from 'fast-check'
import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { expect, test } from 'vitest'
import { controlStringFilter } from '../../contract/terminal-guard'
import { describeTrust } from '../../main/cli/output'
import { asText } from '../../main/github/markdown'
import { inert } from '../../main/plans/outgoing/inert'

const textsOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((some) => some.join(''))

function nodesOf(markdown) {
  const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)]
  let nodes
  const collect = () => (tree) => void (nodes = flat(tree))
  renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm, collect] }, markdown))
  return nodes
}

const MARKDOWN = [
  ...['`', '``', '```', '\\', '\n', '\n\n', '\r', ' ', '    ', '|', '-', '- ', '---', '===', ':-:', '# ', '> ', 'a'],
  ...['<b>', '<!--', '[a](b)', '![a](b)', '[a]: b', '&#64;', '@marker', '#1', 'GH-1', 'gh-1', '\x1b[1m'],
  ...['https://example.invalid', 'www.example.invalid', 'a@example.invalid'],
]
const ACTIVE = ['html', 'link', 'image', 'definition', 'heading', 'table']

test.each([
  ['a body', asText],
  ['a plan', inert],
])('text in %s on GitHub makes no markup, link, mention or reference', (_where, made) => {
  const holds = (text) => {
    const nodes = nodesOf(made(text))
    expect(nodes.filter(({ type }) => ACTIVE.includes(type))).toEqual([])
    for (const { value } of nodes.filter(({ type }) => type === 'text')) expect(value).not.toMatch(/@\w|#\d|\bGH-\d/i)
  }
  const examples = [['Fixes GH-7'], ['www.example.invalid'], ['a\n:-:\n`<b>|`'], ['a\r===']]
  fc.assert(fc.property(textsOf(MARKDOWN), holds), { seed: 9, numRuns: 200, examples })
})

test('no control string reaches an attached terminal, wherever the output is cut', async () => {
  const terminal = new Terminal({ allowProposedApi: true, logLevel: 'off' })
  const obeyed = []
  for (const code of [0, 52]) terminal.parser.registerOscHandler(code, (data) => obeyed.push(data) > 0)
  terminal.parser.registerDcsHandler({ final: 'q' }, (data) => obeyed.push(data) > 0)
  const draw = (data) => new Promise((resolve) => terminal.write(data, resolve))
  const whole = ['\x1b]52;c;marker\x07', '\x1b\n]0;marker\x1b\\', '\x9d0;marker\x9c', '\x1bPqmarker\x1b\\']
  await draw(whole.join(''))
  expect(obeyed.splice(0)).toHaveLength(whole.length)

  const parts = ['\x1b', ']', 'P', 'q', '0;', '52;', '\x07', '\\', '\n', '\x18', '\x9d', '\x1b[31m', 'a']
  const outputs = fc.sample(fc.tuple(textsOf([...whole, ...parts]), fc.integer({ min: 1, max: 9 })), {
    seed: 9,
    numRuns: 2000,
  })
  const filter = controlStringFilter()
  await draw(
    outputs
      .flatMap(([text, size]) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [])
      .map(filter)
      .join(''),
  )
  expect(obeyed).toEqual([])

  const drawn = ['\x1b', '[31mred\x1b]0;mar', 'ker\x07 too'].map(controlStringFilter()).join('')
  expect(drawn.replaceAll('\x1b\\', '')).toBe('\x1b[31mred too')
})

test('a command that asks for trust hides nothing of itself', () => {
  const commands = [{ setting: 'providers.a\nb', command: 'true \u202e\x9b\r' }]
  expect(describeTrust({ powers: '', commands })).toContain('providers.a<U+000A>b: "true <U+202E><U+009B>\\r"')
})
