// `v8-compile-cache` saves a file's code before it has run. Most functions are compiled only at their first call, so
// here it is saved as the thread ends.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import Module, { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { Script } from 'node:vm'

type Wrapped = (...parameters: unknown[]) => void

function savedCode(path: string): Buffer | undefined {
  try {
    return readFileSync(path)
  } catch {
    // Whatever keeps it from being read, the source is there to compile.
    return undefined
  }
}

/** Keeps V8's compiled form of whatever is loaded from here on, which is most of what a later start would wait for. */
export async function cacheCompiledCode(folder: string): Promise<void> {
  const ofThisBuild = join(folder, String(statSync(__filename).mtimeMs))
  if (!existsSync(ofThisBuild)) rmSync(folder, { recursive: true, force: true })
  const unsaved = new Map<string, Script>()
  const { extensions } = createRequire(__filename)
  const loadPlainly = extensions['.js']

  extensions['.js'] = (module, filename): void => {
    if (dirname(filename) !== __dirname) return void loadPlainly(module, filename)
    const cached = join(ofThisBuild, basename(filename))
    const cachedData = savedCode(cached)
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData })
    if (!cachedData || script.cachedDataRejected) unsaved.set(cached, script)
    const run = script.runInThisContext() as Wrapped
    run(module.exports, module.require.bind(module), module, filename, __dirname)
  }

  const { writeText } = await import('../store/files')
  process.on('exit', () => {
    try {
      for (const [cached, script] of unsaved) writeText(cached, script.createCachedData())
    } catch {
      // A full disk costs the next start a moment.
    }
  })
}
