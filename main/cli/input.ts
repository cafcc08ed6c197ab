import { createReadStream } from 'node:fs'

/** Reads a file, or standard input for `-`. It stops soon after `mostBytes`, so a longer result is not the whole. */
export async function readInput(file: string, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    chunks.push(chunk)
    size += chunk.length
    if (size > mostBytes) break
  }
  return Buffer.concat(chunks)
}
