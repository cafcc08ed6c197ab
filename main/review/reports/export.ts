import { statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { UsageError } from '../../../contract/errors'
import { FORMAT_FACTS } from '../../../contract/report-words'
import type { Export, Report } from '../../../contract/reports'
import { bytesOf, makeFolder } from '../../store/files'

/** Under the report's own name, with a number if something else has that name. */
export function exportInto(folder: string, { name, format, draft, text }: Report): Export {
  const { extension } = FORMAT_FACTS[format]
  for (let copy = 1; ; copy++) {
    const path = join(folder, copy === 1 ? name : `${name.slice(0, -extension.length)}--${copy}${extension}`)
    if (put(path, text)) return { path, format, draft }
  }
}

export function exportAs(path: string, { format, draft, text }: Report): Export {
  if (put(path, text)) return { path, format, draft }
  throw new UsageError(`${path} exists, and is not this report. Name another file or a folder, or remove it.`)
}

/** Whether the file now holds the text. Nothing that exists is written to, nor is a link followed to write. */
function put(path: string, text: string): boolean {
  makeFolder(dirname(path))
  const bytes = Buffer.from(text)
  try {
    writeFileSync(path, bytes, { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() === true && stats.size === bytes.length && bytesOf(path).equals(bytes)
  }
}
