// What a reviewer gets to read of a linked repository: a copy of the pinned commit, and never the person's checkout.
import { lstatSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { qualified } from '../../../contract/deep-words'
import type { Pin } from '../../../contract/kept-review'
import { listSome } from '../../../contract/words'
import { listFolder, makeFolder } from '../../store/files'
import { unlessGone } from '../../store/gone'
import { checkOutForReading } from '../../workers/reading-copy'
import type { LentFolder, Workbench } from '../../workers/workbench'
import type { StageRequest } from '../deep/inquiry'
import { linkedGit } from './git'
import { linkNamed } from './links'

export interface LinkedCopies {
  folders: LentFolder[]
  /** The same request, saying where the copies are, and void if its reader changes one. */
  extend<Answer>(request: StageRequest<Answer>): StageRequest<Answer>
}

/** No program can set a file's change time back. */
function stampsIn(folders: LentFolder[]): Map<string, string> {
  const stamps = new Map<string, string>()
  const visit = (name: string, folder: string, within: string): void => {
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) visit(name, path, `${within}${entry.name}/`)
      else {
        const stats = unlessGone(() => lstatSync(path, { bigint: true }))
        if (stats) stamps.set(qualified(name, within + entry.name), `${stats.size} ${stats.ctimeNs}`)
      }
    }
  }
  for (const { name, folder } of folders) visit(name, folder, '')
  return stamps
}

export async function withLinkedCopies<T>(
  { repository, work }: Workbench,
  pins: Pin[],
  task: (copies: LinkedCopies) => Promise<T>,
): Promise<T> {
  const parent = join(repository.places.jobs(work), 'linked')
  const linked = pins.flatMap((pin) =>
    pin.repo === null ? [] : { pin, name: pin.repo, folder: join(parent, pin.repo) },
  )
  if (linked.length === 0) return task({ folders: [], extend: (request) => request })

  const linkedRepositories = linked.map(({ name, folder }) => ({
    name,
    package: linkNamed(repository, name).packageName,
    folder,
    note:
      `A dependency that changes in this review too. The path "${qualified(name, 'a/b')}" is a/b in this folder. ` +
      'Write its paths that way, and read it here, not in any installed copy.',
  }))
  const remove = (): void => rmSync(parent, { recursive: true, force: true })
  remove()
  try {
    for (const { pin, folder } of linked) {
      makeFolder(folder)
      const env = { GIT_INDEX_FILE: join(parent, '.index') }
      await checkOutForReading(await linkedGit(repository, pin), env, pin.head, folder)
    }
    const before = stampsIn(linked)
    const requireUntouched = (): void => {
      const after = stampsIn(linked)
      const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
        (path) => before.get(path) !== after.get(path),
      )
      if (paths.length === 0) return
      throw new Error(
        `A read-only job changed ${listSome(paths)}, so its answer is void. ` +
          'That was a copy: the linked repository is as it was. Resume the review to ask again.',
      )
    }
    return await task({
      folders: linked,
      extend: (request) => ({
        ...request,
        packet: { ...request.packet, linkedRepositories },
        check(answer, isLastRound) {
          requireUntouched()
          return request.check(answer, isLastRound)
        },
      }),
    })
  } finally {
    remove()
  }
}
