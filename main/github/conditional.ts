import { deserialize, serialize } from 'node:v8'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { GitHub } from './client'

export const PAGE_SIZE = 100
const MOST_KEPT = 1000

// Several replies are kept for each open pull request, and as objects they would be most of what an owner holds.
// As text, since zlib's buffer is a slice of a far larger one.
const pack = (reply: unknown): string => deflateRawSync(serialize(reply)).toString('latin1')
const unpack = <Reply>(packed: string): Reply => deserialize(inflateRawSync(Buffer.from(packed, 'latin1'))) as Reply

/** Makes a client ask "has this changed?". GitHub does not count a no against the token's rate limit. */
export function askConditionally({ octokit }: GitHub): void {
  const kept = new Map<string, { etag: string; packed: string }>()
  octokit.hook.wrap('request', async (request, options) => {
    // A stream can be read only once.
    if (options.method !== 'GET' || options.request?.parseSuccessResponseBody === false) return request(options)
    const { url } = octokit.request.endpoint.parse(options)
    const last = kept.get(url)
    if (last) options.headers = { ...options.headers, 'if-none-match': last.etag }
    try {
      const response = await request(options)
      kept.delete(url)
      // A full page can gain a next one and be the same itself.
      const isFull = Array.isArray(response.data) && response.data.length === PAGE_SIZE
      const { etag } = response.headers
      if (etag && !isFull) kept.set(url, { etag, packed: pack(response) })
      const [oldest] = kept.keys()
      if (oldest && kept.size > MOST_KEPT) kept.delete(oldest)
      return response
    } catch (error) {
      if (last && (error as { status?: number }).status === 304)
        return unpack<Awaited<ReturnType<typeof request>>>(last.packed)
      throw error
    }
  })
}
