import { type Document, isMap, parseDocument } from 'yaml'
import { z } from 'zod'
import { messageOf } from '../../contract/errors'
import { readText } from '../store/files'

export interface YamlFile<Data> {
  /** Keeps comments, key order and unknown keys, for writing back. */
  document: Document
  data: Data
}

/** Null when there is no such file. */
export function readYaml<Data>(path: string, schema: z.ZodType<Data>): YamlFile<Data> | null {
  const text = readText(path)
  if (text === null) return null
  try {
    const document = parseDocument(text, { merge: true })
    const [error] = document.errors
    if (error) throw new Error(error.message.split('\n')[0]?.replace(/:$/, ''))
    if (document.contents && !isMap(document.contents)) throw new Error('it must hold "key: value" lines')
    return { document, data: schema.parse(document.toJS() ?? {}) }
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? describeIssues(cause).join('; ') : messageOf(cause)
    throw new Error(`${path} cannot be read: ${reason}. Correct the file, then try again.`, { cause })
  }
}

export function describeIssues(error: z.ZodError): string[] {
  return error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
}
