// The terminal host: a detached process that owns a repository's PTYs, so that workers outlive a crash of the app.
import { useCodeFromBuild } from '../system/compiled-code'

const [addressFile = ''] = process.argv.slice(2)

useCodeFromBuild()
void import('./lifetime').then(({ serveUntilIdle }) => serveUntilIdle(addressFile))
