import { Git } from '../../main/git/git'
import { tempFolder } from './folder'

/** A git that is this shell script. */
export function gitThat(script) {
  const folder = tempFolder({ git: `#!/bin/sh\n${script}\n` })
  return new Git(folder, { PATH: `${folder}:${process.env.PATH}` })
}
