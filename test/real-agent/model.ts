import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)

/** Finds the newest of Slipway's prompts in a conversation, and how many turns the model has taken since. */
function situationOf(messages) {
  const promptIn = (message) => blocksOf(message).findLast((block) => block.text?.includes('# Slipway job: '))?.text
  const index = messages.findLastIndex((message) => message.role === 'user' && promptIn(message))
  if (index < 0) return null
  const prompt = promptIn(messages[index])
  const after = (label) => new RegExp(`${label}: (.+)`).exec(prompt)?.[1]
  const packetFile = after('Read the packet first')
  return {
    job: after('# Slipway job'),
    root: after('- The repository'),
    folder: after("The change's folder"),
    packetFile,
    packet: JSON.parse(readFileSync(packetFile, 'utf8')),
    isContinued: messages.slice(0, index).some(({ role }) => role === 'assistant'),
    step: messages.slice(index).filter(({ role }) => role === 'assistant').length,
  }
}

/**
 * A model that speaks Anthropic's streaming Messages API on loopback. For each job, the script gives its turns: a
 * `[tool, input]` pair, plain text, an HTTP status to fail with, or a function that resolves to one of those.
 */
export async function startModel(script) {
  const requests = []
  const server = createServer(async (request, response) => {
    const sent = await text(request)
    if (!/\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end('{}')
    const body = JSON.parse(sent)
    const situation = body.tools?.length ? situationOf(body.messages) : null
    if (situation)
      requests.push({
        ...situation,
        sent,
        tools: body.tools.map(({ name }) => name),
        credential: request.headers.authorization ?? request.headers['x-api-key'],
      })

    const planned = (situation && script[situation.job](situation)[situation.step]) ?? 'Finished.'
    const turn = typeof planned === 'function' ? await planned() : planned
    if (typeof turn === 'number') {
      return response
        .writeHead(turn, { 'content-type': 'application/json' })
        .end(JSON.stringify({ type: 'error', error: { type: 'authentication_error', message: 'Refused' } }))
    }

    const isText = typeof turn === 'string'
    const id = `${Date.now()}_${requests.length}`
    const events = {
      message_start: {
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: body.model,
          content: [],
          usage: { input_tokens: 9000, output_tokens: 1 },
        },
      },
      content_block_start: {
        index: 0,
        content_block: isText
          ? { type: 'text', text: '' }
          : { type: 'tool_use', id: `toolu_${id}`, name: turn[0], input: {} },
      },
      content_block_delta: {
        index: 0,
        delta: isText
          ? { type: 'text_delta', text: turn }
          : { type: 'input_json_delta', partial_json: JSON.stringify(turn[1]) },
      },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage: { output_tokens: 200 } },
      message_stop: {},
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(
      Object.entries(events)
        .map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
        .join(''),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  }
}
