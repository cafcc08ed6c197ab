// `v8-compile-cache` saves a file's code before it has run. Most functions are compiled only at their first call, so
// here it is saved as the thread ends.
import { existsSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Script } from 'node:vm'
import { useCompiledCode } from '../system/compiled-code'

/** Keeps V8's compiled form of whatever is loaded from here on, which is most of what a later start would wait for. */
export async function cacheCompiledCode(folder: string): Promise<void> {
  const ofThisBuild = join(folder, String(statSync(__filename).mtimeMs))
  if (!existsSync(ofThisBuild)) rmSync(folder, { recursive: true, force: true })
  const unsaved = new Map<string, Script>()
  useCompiledCode(ofThisBuild, (path, script) => unsaved.set(path, script))

  const { writeText } = await import('../store/files')
  process.on('exit', () => {
    try {
      for (const [path, script] of unsaved) writeText(path, script.createCachedData())
    } catch {
      // A full disk costs the next start a moment.
    }
  })
}
