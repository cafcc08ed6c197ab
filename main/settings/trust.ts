import { z } from 'zod'
import { NeedsPerson } from '../../contract/errors'
import type { TrustRequest } from '../../contract/need'
import { STAGES } from '../../contract/stages'
import type { Repository } from '../git/repository'
import { digestOf } from '../store/files'
import { RecordFile } from '../store/record-file'
import { commandOf, type Settings } from './settings'
import { HOOK_MOMENTS } from './stage-hooks'

const TrustRecord = z.object({ version: z.literal(1), digest: z.string() })

/** Everything in the settings that makes Slipway run a program, or hand a worker an ignored file. */
function commandsIn(settings: Settings): TrustRequest['commands'] {
  const own = (['copy', 'setup', 'verify', 'dev'] as const).flatMap((key) =>
    [settings.slipway[key] ?? []].flat().map((command) => ({ setting: `slipway.${key}`, command })),
  )
  const providers = Object.keys(settings.providers).flatMap((name) => {
    const headless = commandOf(settings, name)
    const commands = headless ? [headless, commandOf(settings, name, 'interactive')] : []
    return commands.flatMap((command) => (command ? [{ setting: `providers.${name}`, command }] : []))
  })
  const hooks = STAGES.flatMap((stage) =>
    HOOK_MOMENTS.flatMap((moment) => {
      const command = settings.stage_hooks[stage]?.[moment]
      return command ? [{ setting: `stage_hooks.${stage}.${moment}`, command }] : []
    }),
  )
  const { launcher } = settings.slipway
  return [...own, ...hooks, ...providers, ...(launcher ? [{ setting: 'slipway.launcher', command: launcher }] : [])]
}

function powersUnder(launcher: string | undefined): string {
  const loads =
    "They load this repository's hooks, plugins and MCP servers. A command that a reviewer writes to show a fault runs as they do."
  if (launcher) {
    return [
      'Agents and these commands will run without asking, inside your launcher, and can do whatever it allows.',
      loads,
      'Your git hooks still run outside it at ship, on files that they wrote.',
    ].join(' ')
  }
  return [
    'Agents and these commands will run as you, without asking, and with no sandbox.',
    'They can read, change and delete any of your files, reach the network,',
    'and use your git credentials, SSH keys and other logins.',
    loads,
    'On Linux, "slipway.launcher: bubblewrap" confines what they can write.',
  ].join(' ')
}

/** Null when the person has trusted the commands as they now stand. */
export function pendingTrust(repository: Repository, settings: Settings): TrustRequest | null {
  const commands = commandsIn(settings)
  const digest = digestOf(commands)
  return RecordFile.open(repository.places.trust, TrustRecord)?.data.digest === digest
    ? null
    : { digest, commands, powers: powersUnder(settings.slipway.launcher) }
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
  if (pendingTrust(repository, settings)) RecordFile.create(repository.places.trust, { version: 1, digest })
}

/**
 * After a person has edited settings that they trusted. The trust carries over only if each command is one of those, or
 * one that they typed: taking an override away can uncover a command that nobody has been shown.
 */
export function extendTrust(repository: Repository, trusted: Settings, now: Settings, typed: string[]): void {
  const seen = new Set([...commandsIn(trusted).map(({ command }) => command), ...typed])
  const commands = commandsIn(now)
  if (commands.every(({ command }) => seen.has(command))) grantTrust(repository, now, digestOf(commands))
}
