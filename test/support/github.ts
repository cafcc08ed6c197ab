import Ajv from 'ajv'
import addFormats from 'ajv-formats'
import { readFileSync } from 'node:fs'
import { startStandIn } from '../../main/demo/stand-in'
import { GRAPHQL } from '../../main/demo/stand-in-api'
import { graphqlProblems } from './github-graphql'

export const TOKEN = 'made-up-github-token'
/** Whose token that is. */
export const LOGIN = 'token-holder'

const api = JSON.parse(readFileSync(require.resolve('@octokit/openapi/generated/api.github.com.json'), 'utf8'))
// Each schema is large and checks only a few values, so compiling it costs more than running it.
const ajv = addFormats(new Ajv({ strict: false, allErrors: true, logger: false, code: { optimize: false } }))
const validators = new Map()

const follow = (node) =>
  node?.$ref
    ? follow(
        node.$ref
          .split('/')
          .slice(1)
          .reduce((at, key) => at[key], api),
      )
    : node

/** OpenAPI 3.0 as JSON Schema, with its references filled in. */
function plain(node) {
  if (Array.isArray(node)) return node.map(plain)
  if (typeof node !== 'object' || node === null) return node
  const { nullable, ...rest } = follow(node)
  const schema = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, plain(value)]))
  return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema
}

function problemsOf(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(plain(schema)))
  const validate = validators.get(schema)
  return validate(value) ? [] : [ajv.errorsText(validate.errors)]
}

/** Fields that the description does not know. JSON Schema allows them, but here one is a typing mistake. */
function unknownFields(node, value) {
  const schema = follow(node)
  if (Array.isArray(value)) return value.flatMap((item) => unknownFields(schema.items, item))
  if (typeof value !== 'object' || value === null || !schema.properties) return []
  return Object.entries(value).flatMap(([key, member]) =>
    schema.properties[key] ? unknownFields(schema.properties[key], member) : [`unknown field ${key}`],
  )
}

const BLANKS = {
  integer: 1,
  number: 1,
  boolean: false,
  array: [],
  uri: 'https://example.invalid/',
  'date-time': '2020-01-01T00:00:00Z',
}

/** The stand-in gives only the fields that carry meaning. This adds blanks for the others that GitHub always sends. */
function padded(node, value) {
  const schema = follow(node)
  if (Array.isArray(value)) return value.map((item) => padded(schema.items, item))
  if (value === undefined && schema.nullable) return null
  if (value === undefined && schema.oneOf) return padded(schema.oneOf[0], value)
  const fitting = value && schema.anyOf?.find((each) => follow(each).properties && !unknownFields(each, value).length)
  if (fitting) return padded(fitting, value)
  const record = value && (schema.oneOf ?? schema.allOf)?.find((each) => follow(each).type === 'object')
  if (record && typeof value === 'object') return padded(record, value)
  if (value === null || schema.type !== 'object')
    return value !== undefined ? value : (schema.enum?.[0] ?? BLANKS[schema.format] ?? BLANKS[schema.type] ?? '')
  const keys = new Set([...(schema.required ?? []), ...Object.keys(value ?? {})])
  return Object.fromEntries(
    [...keys].map((key) => [
      key,
      schema.properties?.[key] ? padded(schema.properties[key], value?.[key]) : value?.[key],
    ]),
  )
}

const operationOf = (route) => api.paths[route.split(' ')[1]]?.[route.split(' ')[0].toLowerCase()]
const jsonSchemaOf = (part) => follow(part)?.content?.['application/json']?.schema

export function requestProblems({ route, url, params, body }) {
  const operation = operationOf(route)
  if (!operation) return ['no such operation']
  const declared = operation.parameters.map(follow)
  const problems = [...Object.entries(params), ...url.searchParams].flatMap(([name, text]) => {
    const schema = follow(declared.find((parameter) => parameter.name === name)?.schema)
    return schema ? problemsOf(schema, schema.type === 'integer' ? Number(text) : text) : [`unknown parameter ${name}`]
  })
  const schema = jsonSchemaOf(operation.requestBody)
  if (!schema) return body === undefined ? problems : [...problems, 'unexpected body']
  return [...problems, ...problemsOf(schema, body), ...unknownFields(schema, body)]
}

export function checkedReply(route, reply) {
  if (reply.status === 302 && operationOf(route)?.responses[302]) return { reply, problems: [] }
  // The description lists 401 and 5xx under few operations, though any of them can answer so.
  const anyError = reply.status >= 400 ? api.components.schemas['basic-error'] : undefined
  const schema = jsonSchemaOf(operationOf(route)?.responses[reply.status]) ?? anyError
  if (!schema) return { reply, problems: [`no reply with status ${reply.status}`] }
  const body = padded(schema, reply.body)
  return { reply: { ...reply, body }, problems: [...unknownFields(schema, reply.body), ...problemsOf(schema, body)] }
}

/** The product's stand-in for GitHub, with every request and reply held against GitHub's own description. */
export async function startGitHub(bare, token = TOKEN) {
  const requests = []
  const violations = []
  const faults = []
  const standIn = await startStandIn({
    owner: 'acme',
    repo: 'widgets',
    token,
    bare,
    around(exchange, answer) {
      requests.push(exchange)
      const fault = faults.find(({ route, times }) => times > 0 && route.test(exchange.route))
      if (fault) fault.times--
      if (fault?.afterTheWrite) answer()
      fault?.meanwhile?.()
      if (exchange.route === GRAPHQL) {
        const reply = fault?.reply ?? answer()
        violations.push(...graphqlProblems(exchange.body, reply.body).map((problem) => `${GRAPHQL}: ${problem}`))
        return reply
      }
      const { reply, problems } = checkedReply(exchange.route, fault?.reply ?? answer())
      violations.push(...[...requestProblems(exchange), ...problems].map((problem) => `${exchange.route}: ${problem}`))
      return reply
    },
  })
  return {
    ...standIn,
    requests,
    violations,
    pulls: standIn.repository.pulls,
    issues: standIn.repository.issues,
    fail: (route, reply, { times = Infinity, afterTheWrite = false } = {}) =>
      faults.push({ route, reply, times, afterTheWrite }),
    /** Does something just before a request is answered. */
    before: (route, meanwhile, { times = 1 } = {}) => faults.push({ route, meanwhile, times }),
    recover: () => faults.splice(0),
  }
}
