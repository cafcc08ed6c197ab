import { expect } from '@playwright/test'
import { Terminal } from '@xterm/headless'
import WebSocket from 'ws'
import { speakOver } from '../../contract/socket'
import { call } from '../../contract/transport'

export const [ENTER, DOWN] = ['\r', '\x1b[B']
const QUESTION = 'Why minutes first'
const RETYPE_MS = 2000

/** A Slipway that stays, and what a person at its window can do. */
export async function sitAt(project, cleanUps) {
  const { url } = await project.serve()
  const socket = new WebSocket(url.replace('http', 'ws').replace('/#', '/socket?'))
  cleanUps.push(() => socket.close())
  const transport = await speakOver(socket)
  const ask = (name, input) => call(transport, name, input)
  async function screenOf(work) {
    const { data } = await ask('terminal.read', { work })
    const terminal = new Terminal({ cols: 200, rows: 60, allowProposedApi: true })
    await new Promise((resolve) => terminal.write(data, resolve))
    const { active } = terminal.buffer
    return Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true)).join('\n')
  }
  const type = (work, data) => ask('terminal.type', { work, data })

  /** Resolves once the model has been sent the words. */
  async function talk(work, model) {
    // A screen that is still starting drops keys, so they are pressed again, as a person would.
    const typeUntil = (data, hasArrived) =>
      expect(async () => {
        await type(work, data)
        await expect.poll(hasArrived, { timeout: RETYPE_MS }).toBe(true)
      }).toPass()
    await typeUntil(QUESTION, async () => (await screenOf(work)).includes(QUESTION))
    await typeUntil(ENTER, () => model.requests.at(-1).sent.includes(QUESTION))
  }
  return { ask, screenOf, type, talk }
}
