// OpenCode adds a `$schema` line to each settings file that it loads without one, and no option stops it.
import { lstatSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Worktree } from '../../git/worktree'
import { bytesOf } from '../../store/files'

const SETTINGS_FILES = ['opencode.json', 'opencode.jsonc'].flatMap((name) => [name, `.opencode/${name}`])
const OPENING_WITH_SCHEMA = '{\n  "$schema": "https://opencode.ai/config.json",'

/** Takes that line out of the files that lacked it in the snapshot `before`, and keeps any other edit. */
export async function takeBackSchemaLines({ path: root, git }: Worktree, before: string): Promise<void> {
  for (const path of SETTINGS_FILES) {
    const file = join(root, path)
    const text = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? bytesOf(file).toString() : ''
    if (!text.startsWith(OPENING_WITH_SCHEMA)) continue
    const earlier = await git.text(['cat-file', '--filters', `${before}:${path}`], { expect: [128] })
    const opening = /^\s*\{/.exec(earlier)?.[0]
    if (opening && !earlier.includes('"$schema"')) writeFileSync(file, opening + text.slice(OPENING_WITH_SCHEMA.length))
  }
}
