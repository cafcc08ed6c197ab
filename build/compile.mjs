// Compiles the bundles for the Node that builds them, so that the CLI and the host need not. Any other Node ignores this.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'

const BUNDLES = 'out/main'
const COMPILED = join(BUNDLES, 'compiled', `${process.version}-${process.platform}-${process.arch}`)

mkdirSync(COMPILED, { recursive: true })
// V8 tells one source from another by its length alone, so only those whose names hold a hash are compiled.
for (const name of readdirSync(BUNDLES).filter((each) => /-[\w-]{8}\.js$/.test(each))) {
  // Otherwise a function is compiled only at its first call. The result must bear the flags that a command has.
  setFlagsFromString('--no-lazy')
  const script = new Script(Module.wrap(readFileSync(join(BUNDLES, name), 'utf8')), { filename: name })
  setFlagsFromString('--lazy')
  writeFileSync(join(COMPILED, name), script.createCachedData())
}
