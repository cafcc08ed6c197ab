// A person's file keeps the form that they saved it in: its BOM and its line endings.
import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { bytesOf, readText, writeText } from './files'

const BOM = '\uFEFF'

export const notUtf8 = (path: string): Error =>
  new Error(`${path} is not UTF-8 text. Save it as UTF-8, then try again.`)

/** The first that the text has. */
export const lineEndingOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n'

/** For a file whose lines are counted. UTF-16 would read as one with nothing in it. */
export function readMarkdown(path: string): string | null {
  const text = readText(path)
  if (text?.includes('\0')) throw notUtf8(path)
  return text
}

/** Any other file loses characters when it is read, so it must not be written back. One that is missing counts. */
export const isSavedAsUtf8 = (path: string): boolean => isUtf8(bytesOf(path))

/** Writes text in the form of the file at `model`. Text that has line endings of its own keeps them. */
export function writeInForm(path: string, text: string, model = path): void {
  const bytes = bytesOf(model)
  if (!isUtf8(bytes)) throw notUtf8(path)
  const old = bytes.toString()
  const ending = lineEndingOf(old)
  writeText(path, (old.startsWith(BOM) ? BOM : '') + (text.includes('\r') ? text : text.replaceAll('\n', ending)))
}

/** Byte for byte, atomic and flushed. */
export const copyFile = (from: string, to: string): void => writeText(to, readFileSync(from))
