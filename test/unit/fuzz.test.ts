import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ADAPTERS } from '../../main/workers/routing'
import { tempFolder } from '../support/folder'
import { EVENTS, JOURNAL_ENTRIES } from '../support/parser-samples'
import { asLines, faultOf, followEvents, journalText, PARSERS, PIECES, readJournal } from '../support/parsers'
import { seeded } from '../support/seeded'

const ROWS = Object.entries(PARSERS)
const place = fc.noBias(fc.nat(9999))
const piece = fc.constantFrom(...PIECES)
const noise = fc.oneof(fc.string({ unit: piece, maxLength: 40, size: 'max' }), fc.string({ unit: 'binary' }))

const EDITS = {
  insert: (text, at, _, words) => text.slice(0, at) + words + text.slice(at),
  replace: (text, at, _, words) => text.slice(0, at) + text.slice(at).replace(/\w+/, () => words),
  remove: (text, at, other) => text.slice(0, at) + text.slice(at + (other % 20)),
  cut: (text, at) => text.slice(0, at),
  splice: (text, at, other) => text.slice(0, at) + text.slice(other),
}
const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), place, place, fc.oneof(piece, noise))

const mutated = (samples) =>
  fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([sample, edits]) =>
      edits.reduce(
        (text, [kind, a, b, words]) => EDITS[kind](text, a % (text.length + 1), b % (text.length + 1), words),
        sample,
      ),
    )

function valueOrRefusal(read, text, folder) {
  try {
    return read(text, folder)
  } catch (error) {
    return error.message
  }
}

test.for(ROWS)('%s: damaged or arbitrary text gives a value, or a refusal by name', ([, parser]) => {
  const folder = tempFolder()
  // A sample that reads as nothing would leave most of the parser untried.
  for (const sample of parser.samples)
    expect(parser.read(sample, folder)).not.toEqual(valueOrRefusal(parser.read, '', folder))
  const texts = fc.oneof({ weight: 4, arbitrary: mutated(parser.samples) }, noise)
  fc.assert(
    fc.property(texts, (text) => void expect(faultOf(parser, text, folder)).toBeNull()),
    seeded(100),
  )
})

test.for(ROWS.filter(([, { isSaved }]) => isSaved))('%s: CRLF and a BOM change nothing', ([, { read, samples }]) => {
  const folder = tempFolder()
  const outcomeOf = (text) => valueOrRefusal(read, text, folder)
  const clean = mutated(samples).map((text) => text.replace(/[\r\uFEFF]/g, ''))
  const holds = (text) => void expect(outcomeOf(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(outcomeOf(text))
  fc.assert(fc.property(clean, holds), { ...seeded(30), examples: samples.map((sample) => [sample]) })
})

const pathsIn = (value) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : []

test.for(ADAPTERS)('$provider events: a field of another type stops nothing, and spoils no figure', (adapter) => {
  const events = EVENTS[adapter.provider]
  for (const path of pathsIn(events))
    for (const odd of [null, 7, 'text', true, [null], { toString: null }])
      // An earlier event counts only while it is the last of its kind.
      for (const length of new Set([events.length, Math.max(events.length - 2, 1), Number(path[0]) + 1])) {
        const changed = structuredClone(events)
        path.slice(0, -1).reduce((inner, key) => inner[key], changed)[path.at(-1)] = odd
        const { told, spent, result } = followEvents(adapter, asLines(changed.slice(0, length)))
        const figures = [...spent, result.conversation ?? []].flat().flatMap(({ tokens, costUsd }) => [tokens, costUsd])
        const texts = [...told.map(({ text }) => text), result.answer ?? '', result.conversation?.id ?? '']
        const isSound = figures.every(Number.isFinite) && texts.every((text) => typeof text === 'string')
        expect(isSound, `${path} as ${JSON.stringify(odd)}`).toBe(true)
      }
})

test.for(Object.entries(JOURNAL_ENTRIES))(
  '%s journal: a field of another type or size spoils no figure',
  ([provider, entries]) => {
    expect(readJournal(provider, journalText(provider, entries))).toMatchObject({ conversation: 's', tokens: 7 })
    for (const path of pathsIn(entries))
      for (const odd of [
        null,
        -7,
        'TOO_LARGE',
        'text',
        `usage limit, in ${'9'.repeat(400)} days`,
        true,
        [null],
        { toString: null },
      ]) {
        const changed = structuredClone(entries)
        path.slice(0, -1).reduce((inner, key) => inner[key], changed)[path.at(-1)] = odd
        const text = journalText(provider, changed).replace('"TOO_LARGE"', '1e999')
        expect(readJournal(provider, text).tokens, `${path} as ${JSON.stringify(odd)}`).toBeGreaterThanOrEqual(0)
      }
  },
)
