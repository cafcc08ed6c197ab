import { existsSync } from 'node:fs'
import type { adoptCalls } from '../../contract/adopt'
import type { Handlers } from '../../contract/calls'
import { call, type Transport } from '../../contract/transport'
import { oneLine } from '../../contract/words'
import { findFinishedWork, refuseIfAdopted } from '../adopt/source'
import { listChanges } from '../changes/catalog'
import { newChangeName } from '../changes/names'
import type { Repository } from '../git/repository'
import { asFirstRepair } from '../pipeline/line-comments'
import { checkShipping, reachesShip } from '../pipeline/preflight'
import { ROLES } from '../settings/providers'
import { readSettings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { Adoption } from '../store/adoption'
import { createChangeRecord, removeChangeRecord } from '../store/change-record'
import { agentFor } from '../workers/routing'

const wordsOf = (branch: string): string => oneLine((branch.split('/').at(-1) ?? branch).replace(/[-_]+/g, ' '))

export function adoptHandlers(repository: Repository, engine: Transport): Handlers<keyof typeof adoptCalls> {
  const { places } = repository
  return {
    async 'change.adopt'({ source, slug, repair, comments, until }) {
      const settings = readSettings(repository)
      const { remote, fork, branch, into, base, head, notices, ...found } = await findFinishedWork(repository, source)
      for (const role of ROLES) agentFor(settings, role, repository.env)
      requireTrust(repository, settings)
      if (reachesShip(until)) await checkShipping(repository, remote)
      const sentence = oneLine(found.pull?.title ?? '') || wordsOf(branch) || branch
      const taken = (await listChanges(repository)).map(({ name }) => name)
      const name = newChangeName(slug ?? sentence, taken)

      refuseIfAdopted(repository, branch)
      const worktree = places.worktree(name)
      const adopted = Adoption.parse({ ...found, head, mayRepair: repair })
      const place = { worktree, remote, fork, branch, defaultBranch: into, base, tip: head }
      const firstRepair = comments && asFirstRepair(places, name, comments)
      createChangeRecord(places, {
        ...firstRepair,
        name,
        sentence,
        target: until,
        wanted: until,
        adopted,
        notices,
        ...place,
      })
      try {
        return await call(engine, 'change.continue', { change: name, until })
      } catch (error) {
        if (!existsSync(worktree)) removeChangeRecord(places, name)
        throw error
      }
    },
  }
}
