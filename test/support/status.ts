import { z } from 'zod'
import { readStatus } from '../../main/changes/status'
import { parseYaml } from '../../main/store/yaml-file'

/** A process remembers the last text that it wrote or parsed, and would not read it back. */
export const forgetLastYaml = () => void parseYaml('Another file', 'name: other', z.object({}))

/** What the file says, and not what its writer remembers. */
export function statusOnDisk(folder, archived) {
  forgetLastYaml()
  return readStatus(folder, archived)
}
