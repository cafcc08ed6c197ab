import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { messageOf } from '../../contract/errors'
import { StandInApi } from './stand-in-api'
import { StandInBranches } from './stand-in-branches'
import type { Exchange, StandInReply } from './stand-in-exchange'
import { pageAt } from './stand-in-page'
import { StandInRepository } from './stand-in-repository'

export interface StandIn {
  url: string
  repository: StandInRepository
  close(): Promise<void>
}

export interface StandInOptions {
  owner: string
  repo: string
  token: string
  /** The bare repository that stands for the remote. It need not exist yet. */
  bare: string
  /** Sees each request, and decides what is replied. Tests use it to check schemas and to make GitHub fail. */
  around?: (exchange: Exchange, answer: () => StandInReply) => StandInReply
}

/** The part of GitHub's API that Slipway uses, on loopback. It serves the demo and the tests. */
export async function startStandIn({
  owner,
  repo,
  token,
  bare,
  around = (_exchange, answer) => answer(),
}: StandInOptions): Promise<StandIn> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const repository = new StandInRepository(url, owner, repo, new StandInBranches(bare))
  const api = new StandInApi(repository)

  server.on('request', (request, response: ServerResponse) => {
    const address = new URL(request.url ?? '/', url)
    const page = pageAt(repository, address.href)
    if (page) return void response.writeHead(200, { 'content-type': 'text/plain; charset=utf-8' }).end(page)
    const location = api.movedTo(address)
    if (location) return void response.writeHead(request.method === 'GET' ? 301 : 307, { location }).end()

    text(request)
      .then((sent) => {
        const exchange = api.route(request.method ?? 'GET', address, sent ? JSON.parse(sent) : undefined)
        exchange.etag = request.headers['if-none-match']
        const isAuthorised = request.headers.authorization?.split(' ')[1] === token
        const answer = (): StandInReply =>
          isAuthorised ? api.answer(exchange) : { status: 401, body: { message: 'Bad credentials' } }
        const { status, body, headers } = around(exchange, answer)
        const json = JSON.stringify(body)
        const etag = `"${createHash('sha256').update(json).digest('hex')}"`
        if (status === 200 && request.headers['if-none-match'] === etag) return response.writeHead(304, { etag }).end()
        return response.writeHead(status, { 'content-type': 'application/json', etag, ...headers }).end(json)
      })
      .catch((error: unknown) => response.writeHead(400).end(messageOf(error)))
  })

  const close = async (): Promise<void> => {
    server.close()
    server.closeAllConnections()
    await once(server, 'close')
  }
  return { url, repository, close }
}
