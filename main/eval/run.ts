// An evaluation is a deep review like any other, of the planted repositories, by the person's own reviewer.
import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import type { EvalRequest } from '../../contract/eval'
import type { KeptReview } from '../../contract/kept-review'
import type { Preflight } from '../../contract/preflight'
import type { Repository } from '../git/repository'
import { newReview, type ReviewTerms } from '../review/deep/new-review'
import { preflightOf } from '../review/deep/preflight'
import { gatherMaterial } from '../review/deep/prepare'
import { priceOf } from '../review/deep/price'
import { chooseReviewer } from '../review/deep/profiles'
import { clearAway, runReview } from '../review/deep/run'
import { allReviews } from '../review/kept/history'
import { keepReview, type ReviewFile } from '../review/kept/store'
import { freezeRules } from '../review/rules/freeze'
import { commandOf, DEFAULT_SETTINGS, readSettings, type Settings } from '../settings/settings'
import { requireTrust } from '../settings/trust'
import { leadsToFile } from '../store/files'
import { quoted } from '../workers/agents/command'
import type { Opener } from '../workers/workbench'
import { openApp, plant } from './plant'
import { scoreOf } from './score'
import { allScores, keepScore } from './scores'

export type EvalTerms = Omit<ReviewTerms, 'pins'>

export function termsOf(repository: Repository, request: EvalRequest): EvalTerms {
  const settings = readSettings(repository)
  const { reviewer, notes } = chooseReviewer(settings, repository.env, request.reviewer)
  const budget = { ...settings.slipway.budgets.change, ...request.budget }
  const rules = freezeRules(repository, request.rules)
  return { id: randomUUID(), origin: { kind: 'branch' }, description: '', rules, reviewer, budget, notes }
}

export async function preflightEval(repository: Repository, terms: EvalTerms): Promise<Preflight> {
  const { env } = repository
  const folder = mkdtempSync(join(tmpdir(), 'slipway-'))
  try {
    const { app, pins } = await plant(folder, env)
    const review = { ...terms, pins }
    const scored = allScores(env).map((score) => ({ ...score, depth: 'deep', state: 'examined' }) as const)
    const price = priceOf(readSettings(repository), terms.reviewer, [...allReviews(repository), ...scored])
    return preflightOf(await gatherMaterial(app, review, new AbortController().signal), review, price)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** The person's agents, launcher and budgets, and nothing that is about their code. */
export function settingsFor(repository: Repository, { provider }: KeptReview['reviewer']): Settings {
  const settings = readSettings(repository)
  const { agent, providers, layers, slipway } = settings
  const command = commandOf(settings, provider)
  if (slipway.launcher !== undefined || command !== undefined) requireTrust(repository, settings)
  const [headless_command, launcher] = [command, slipway.launcher].map(
    (each) => each && anchored(each, repository.root),
  )
  const entry = providers[provider]
  return {
    ...{ ...DEFAULT_SETTINGS, agent, layers },
    providers: { ...providers, ...(entry && { [provider]: { ...entry, headless_command } }) },
    slipway: { ...slipway, launcher, copy: [], setup: [], verify: [] },
  }
}

const WORD = /(?:'[^']*'|"[^"]*"|[^\s'";&|<>()])+/g

/** The command will run in the planted app, so each word that is a relative path to a file of `root` is made absolute. */
export function anchored(command: string, root: string): string {
  return command.replace(WORD, (word) => {
    const path = word.replace(/^(['"])(.*)\1$/, '$2')
    const isFile = /[./]/.test(path) && !isAbsolute(path) && leadsToFile(join(root, path))
    return isFile ? quoted(join(root, path)) : word
  })
}

export async function beginEval({ places, env }: Repository, terms: EvalTerms): Promise<ReviewFile> {
  const { app, pins } = await plant(places.planted, env)
  return keepReview(app.places, newReview({ ...terms, pins }))
}

const onApp = async (opener: Opener): Promise<Opener> => ({
  ...opener,
  repository: await openApp(opener.repository.places.planted, opener.repository.env),
})

const removePlanted = ({ places }: Repository): void => rmSync(places.planted, { recursive: true, force: true })

/** Goes on from wherever it stopped. If it stops again, the file says why. */
export async function runEval(opener: Opener, file: ReviewFile, settings: Settings): Promise<void> {
  const clearance = { settings, isUntrusted: false, isFurnished: false, notes: [] }
  if (file.data.state !== 'examined') await runReview(await onApp(opener), file, clearance, { verify: [] })
  if (file.data.state !== 'examined') return
  keepScore(opener.repository.env, scoreOf(file.data))
  removePlanted(opener.repository)
}

/** A worker that outlived its Slipway is ended first. */
export async function discardEval(opener: Opener, review: KeptReview): Promise<void> {
  await clearAway(await onApp(opener), review)
  removePlanted(opener.repository)
}
