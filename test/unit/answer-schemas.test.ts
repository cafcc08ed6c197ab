// Claude Code and Codex hand a job's schema to their model's server, which refuses what it does not support.
// Gemini CLI and OpenCode only read it as a file.
import Ajv from 'ajv'
import { argument as escapeForCmd } from 'cross-spawn/lib/util/escape'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { strict } from '../../main/workers/agents/codex'
import { asMeant } from '../../main/workers/job'
import { jsonSchemaOf } from '../../main/workers/turn'

const MAIN = join(__dirname, '../../main')
const sources = readdirSync(MAIN, { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: join(MAIN, path), text: readFileSync(join(MAIN, path), 'utf8') }))

// Found in the source, so that a new job is held to this too.
const named = new Set(sources.flatMap(({ text }) => text.match(/(?<=\banswer: )[A-Z]\w+/g) ?? []))
const answers = []
for (const name of named) {
  const source = sources.find(({ text }) => text.includes(`const ${name} = `))
  if (source) answers.push([name, (await import(source.path))[name]])
}

// OpenAI's "Supported schemas", for structured outputs in strict mode.
const STRICT_KEYWORDS = [
  ...['type', 'description', 'enum', 'const', 'anyOf', 'properties', 'required', 'additionalProperties', 'items'],
  ...['pattern', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'minItems', 'maxItems'],
]
const MOST_LEVELS = 10
// An npm install of Claude Code is a .cmd file on Windows, and the other arguments need some of its line too.
const CMD_LINE_CHARS = 8191
const OTHER_ARGUMENTS_CHARS = 1500

const partsOf = (schema, level = 1) => [
  { schema, level },
  ...(schema.anyOf ?? []).flatMap((each) => partsOf(each, level)),
  ...Object.values(schema.properties ?? {}).flatMap((each) => partsOf(each, level + 1)),
  ...(schema.items ? partsOf(schema.items, level + 1) : []),
]

const isNull = ({ type }) => [type].flat().includes('null')

/** Null wherever the schema allows it, but for what holds more fields. */
function sparsest(schema) {
  const options = schema.anyOf ?? [schema]
  const { properties, items } = options.find((each) => each.properties ?? each.items) ?? {}
  if (properties) return Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, sparsest(each)]))
  if (items) return [sparsest(items)]
  const [first] = options
  return options.some(isNull)
    ? null
    : (first.enum?.[0] ?? first.const ?? { string: 'a', boolean: true }[first.type] ?? 1)
}

test('the answers of every lane are found', () => {
  expect(answers.map(([name]) => name)).toEqual(
    expect.arrayContaining([
      'AuthorAnswer',
      'PlanReviewAnswer',
      'WorkerAnswer',
      'ConsultAnswer',
      'GateAnswer',
      'SliceAnswer',
    ]),
  )
})

describe.each(answers)('%s', (_name, Answer) => {
  test("is a plain draft-07 object, as a tool's input must be for Claude Code, and fits on a command line", () => {
    const schema = jsonSchemaOf(Answer)
    expect(new Ajv().validateSchema(schema)).toBe(true)
    expect(schema.type).toBe('object')
    expect(schema.anyOf ?? schema.oneOf ?? schema.allOf).toBeUndefined()
    for (const name of Object.keys(schema.properties)) expect(name).toMatch(/^[\w.-]{1,64}$/)
    expect(escapeForCmd(JSON.stringify(schema)).length).toBeLessThan(CMD_LINE_CHARS - OTHER_ARGUMENTS_CHARS)
  })

  test("meets Codex's strict mode, and the nulls which that forces on the model are accepted", () => {
    const whole = strict(jsonSchemaOf(Answer))
    for (const { schema, level } of partsOf(whole)) {
      expect(Object.keys(schema).filter((keyword) => !STRICT_KEYWORDS.includes(keyword))).toEqual([])
      expect(schema.type ?? schema.anyOf).toBeDefined()
      expect(schema.pattern ?? '').not.toMatch(/\(\?<?[=!]/)
      expect(level).toBeLessThanOrEqual(MOST_LEVELS)
      if (schema.type === 'object')
        expect(schema).toMatchObject({ required: Object.keys(schema.properties), additionalProperties: false })
    }
    const { error } = Answer.safeParse(JSON.parse(JSON.stringify(sparsest(whole)), asMeant))
    expect(
      error?.issues.filter(({ code }) => ['invalid_type', 'invalid_value', 'invalid_union'].includes(code)) ?? [],
    ).toEqual([])
  })
})
