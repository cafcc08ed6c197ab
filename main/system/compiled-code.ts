import { readFileSync } from 'node:fs'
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

/**
 * From here on, each of Slipway's bundles is loaded with V8's compiled form of it, which `folder` holds under the same
 * name. V8 rejects what another version compiled, or the same one with other flags.
 */
export function useCompiledCode(folder: string, onMiss?: (path: string, script: Script) => void): void {
  const { extensions } = createRequire(__filename)
  const loadPlainly = extensions['.js']

  extensions['.js'] = (module, filename): void => {
    if (dirname(filename) !== __dirname) return void loadPlainly(module, filename)
    const path = join(folder, basename(filename))
    const cachedData = savedCode(path)
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData })
    if (!cachedData || script.cachedDataRejected) onMiss?.(path, script)
    const run = script.runInThisContext() as Wrapped
    run(module.exports, module.require.bind(module), module, filename, __dirname)
  }
}

/** V8 checks its own version, but not the system or the build of Node, and a package may have been made on another. */
export const useCodeFromBuild = (): void =>
  useCompiledCode(join(__dirname, 'compiled', `${process.version}-${process.platform}-${process.arch}`))
