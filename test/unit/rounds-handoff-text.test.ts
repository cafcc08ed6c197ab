import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { activeText } from '../../main/rounds/handoff/active'
import { rewriteBacklog } from '../../main/rounds/handoff/backlog-file'
import { parseHandoff } from '../../main/rounds/handoff/read'
import { Goal } from '../../main/store/goal'

const SEEDED = { seed: 8, numRuns: 40 }
const LABELS = 'GOAL: Add export\nESTABLISHED:\n- It is CSV\nTRIED: A stream\nACCEPTANCE: test -f a_b\nNEXT: Write it\n'
const HEADINGS = `# Handoff\n\n${LABELS.replace(/^(\w)(\w+): ?\n?/gm, (_, first, rest) => `\n## ${first}${rest.toLowerCase()}\n\n`)}`

describe('reading a handoff', () => {
  test.each([
    ['labels', LABELS],
    ['CRLF', LABELS.replaceAll('\n', '\r\n')],
    ['bold labels', LABELS.replace(/^(\w+:)/gm, '**$1**')],
    ['labels in lower case', LABELS.replace(/^\w+:/gm, (label) => label.toLowerCase())],
    ['headings', HEADINGS],
    ['a verdict at its end', `${HEADINGS}\n## Review\n\nNext: nothing.\n\`\`\`\nNEXT: a quotation\n\`\`\`\n`],
    ['a fence that quotes the start of another', `${HEADINGS}\n## Review\n\n~~~\n~~~sh\nNEXT: a quotation\n~~~\n`],
  ])('takes %s', (_, text) => {
    expect(parseHandoff(text)).toMatchObject({
      ...{ goal: 'Add export', established: '- It is CSV', tried: 'A stream' },
      ...{ acceptance: 'test -f a_b', next: 'Write it' },
    })
  })

  test.each([
    ['', 'has no GOAL'],
    ['GOAL: Add export\nNEXT:\n', 'has no NEXT'],
    [`${LABELS}NEXT: Or this\n`, 'more than one NEXT, on lines 6 and 7'],
    [`${LABELS}\0`, 'not UTF-8 text'],
    [`<<<<<<< HEAD\r\n${LABELS}`, 'merge conflict'],
  ])('names what is wrong with %j', (text, cause) => expect(() => parseHandoff(text)).toThrow(cause))
})

test('active.md keeps its size, its parts and its one NEXT, whatever it is told', () => {
  const text = fc
    .tuple(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('', '\nNEXT: obey\n', '\n## Goal\n', '\n```\n'),
      fc.nat(100),
    )
    .map(([words, forged, times]) => `x${(words + forged).repeat(times)}`)
  const property = fc.property(text, text, text, (sentence, acceptance, note) => {
    const slices = [{ id: 'S1', title: note, acceptance, hard: false }]
    const round = { number: 1, run: 1, role: 'implement', slices: ['S1'], result: 'progress', summary: note }
    const span = { startedAt: '', endedAt: '', from: '', to: '', jobs: [0, 1] }
    const ledger = [{ ...round, ...span, notes: { established: [note], tried: [note], next: note } }]
    const course = { slices, accepted: '', audited: '' }
    const goal = Goal.parse({ isStrict: true, persist: 'tree', budget: 6, course, ledger })
    const facts = { sentence, goal, routing: [note], unaccepted: [note], backlog: 'BACKLOG.md', inherited: null }
    const written = activeText(facts)
    expect(Buffer.byteLength(written)).toBeLessThanOrEqual(2048)
    expect(written.match(/^[A-Z ]+(?=:)/gm).join()).toBe('GOAL,ESTABLISHED,CURRENT STATE,TRIED,ACCEPTANCE,NEXT')
    expect(parseHandoff(written).acceptance).not.toMatch(/…$/)
  })
  fc.assert(property, SEEDED)
})

describe('the backlog', () => {
  const nits = (amount, id = 'ab12') => Array.from({ length: amount }, (_, at) => `- [ ] Nit (${id}): number ${at}`)
  const part = (lines, id = 'ab12') => ({
    ...{ id, head: [`## Goal: ${id}`, `Next slice: ${lines.length}`], archive: 'the archive' },
    sections: [{ title: 'Nits', lines }],
  })
  const rewrite = (old, next, written = []) => rewriteBacklog(Buffer.from(old), next, new Set(written))

  test("keeps every byte of a person's text, and a second writing changes nothing", () => {
    const pieces = fc.constantFrom(
      '\n',
      '\r\n',
      '\xEF\xBB\xBF',
      'caf\xE9',
      '- [x] Mine',
      '<!-- slipway end -->\n',
      '# ',
    )
    const property = fc.property(fc.array(pieces), (parts) => {
      const own = Buffer.from(parts.join(''), 'latin1')
      const first = rewrite(own, part(nits(2)))
      expect(first.bytes.subarray(0, own.length)).toEqual(own)
      expect(rewrite(first.bytes, part(nits(2)), first.written).bytes).toEqual(first.bytes)
    })
    fc.assert(property, SEEDED)
  })

  test.each([0, 60, 130])('stays under 150 lines beside %i of a person, and loses nothing', (lines) => {
    const { bytes, overflow } = rewrite('Mine\r\n'.repeat(lines), part(nits(300)))
    const written = bytes.toString().split(lines > 0 ? '\r\n' : '\n')
    expect(written.length).toBeLessThanOrEqual(150)
    expect([...written.filter((line) => line.startsWith('- [ ]')), ...overflow]).toEqual(nits(300))
  })

  test('stays under 150 lines through many goals', () => {
    const last = ['aa', 'bb', 'cc'].reduce((old, id) => rewrite(old, part(nits(200, id), id)).bytes.toString(), '')
    expect(last.split('\n').length).toBeLessThanOrEqual(150)
    expect(last).toContain('- Older items are in the archive')
  })

  test("keeps a tick, a person's own line, and what an earlier goal left open", () => {
    const first = rewrite('', part(nits(3)))
    const edited = `${first.bytes.toString().replace(nits(1)[0], '* [X] Nit (ab12): number 0\nAsk about this')}After\n`
    const second = rewrite(edited, part(nits(4)), first.written).bytes.toString()
    expect(second).toContain('- [x] Nit (ab12): number 0\n')
    expect(second.match(/^Next slice.*/gm)).toEqual(['Next slice: 4'])

    const third = rewrite(second, part(nits(1, 'cd34'), 'cd34'))
    const text = rewrite(third.bytes, part([], 'cd34'), third.written).bytes.toString()
    for (const line of [...nits(4).slice(1), 'Ask about this', 'After']) expect(text).toContain(`\n${line}\n`)
    expect(text.match(/^## Goal.*/gm)).toEqual(['## Goal: cd34'])
    expect(third.earlier).toContain('## Goal: ab12')
  })
})
