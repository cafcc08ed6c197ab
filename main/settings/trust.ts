import { z } from 'zod'
import { NeedsPerson } from '../../contract/errors'
import type { TrustRequest } from '../../contract/need'
import type { Repository } from '../git/repository'
import { digestOf } from '../store/files'
import { RecordFile } from '../store/record-file'
import { commandOf, type Settings } from './settings'

const TrustRecord = z.object({ version: z.literal(1), digest: z.string() })

/** Everything in the settings that makes Slipway run a program, or hand a worker an ignored file. */
function commandsIn(settings: Settings): TrustRequest['commands'] {
  const own = (['copy', 'setup', 'verify'] as const).flatMap((key) =>
    settings.slipway[key].map((command) => ({ setting: `slipway.${key}`, command })),
  )
  const providers = Object.keys(settings.providers).flatMap((name) => {
    const command = commandOf(settings, name)
    return command ? [{ setting: `providers.${name}`, command }] : []
  })
  return [...own, ...providers]
}

/** Null when the person has trusted the commands as they now stand. */
export function pendingTrust(repository: Repository, settings: Settings): TrustRequest | null {
  const commands = commandsIn(settings)
  const digest = digestOf(commands)
  return RecordFile.open(repository.places.trust, TrustRecord)?.data.digest === digest ? null : { digest, commands }
}

export function requireTrust(repository: Repository, settings: Settings): void {
  const request = pendingTrust(repository, settings)
  if (request)
    throw new NeedsPerson({ kind: 'trust', message: 'This repository and its commands need your trust.', request })
}

export function grantTrust(repository: Repository, settings: Settings, digest: string): void {
  if (digest !== digestOf(commandsIn(settings))) {
    throw new Error('The commands changed after they were shown to you. Look at them again.')
  }
  RecordFile.create(repository.places.trust, { version: 1, digest })
}
