import { join } from 'node:path'
import { Document, isMap, isScalar, Scalar, type YAMLMap } from 'yaml'
import type { Impact, LineCounts } from '../../contract/impact'
import { byStage, type ChangeType, type Stage, type State } from '../../contract/stages'
import { indentationOf, withSpacingOf } from '../settings/edit-yaml'
import { writeInForm } from '../store/text-form'
import type { Confidence } from './confidence'
import { liveConfidence, planCounts } from './derived'
import { type HistoryLine, lastLoggedScore, timestamp } from './history'
import { readIntake } from './intake'
import { idOf } from './names'
import { saveWithHistory, settleOwedHistory } from './owed-history'
import { readPlan } from './plan'
import { noteSavedStatus, readStatusFile, type Status, STATUS_FILE, statusFrom } from './status'
import { type StageEvent, transition } from './transitions'

const DRIVER = 'slipway'
/** Holds the type that Slipway or its agent chose. Any other explicit type is a person's. */
const GUESS_KEY = 'slipway_type_guess'

export function createStatus(
  folder: string,
  fields: { name: string; author: string; type: ChangeType; sentence: string },
): void {
  const now = timestamp()
  const document = new Document({
    id: idOf(fields.name),
    name: fields.name,
    created: now,
    created_by: fields.author,
    change_type: fields.type,
    issues: [],
    progress: byStage(() => 'pending'),
    plan: { generated: false, task_count: 0, acceptance_count: 0, acceptance_completed: 0 },
    confidence: { certain: 0, confident: 0, tentative: 0, unresolved: 0, score: oneDecimal(0) },
    stage_metrics: {},
    prs: [],
    // Without this, fab-kit would replace the type with its own guess.
    change_type_source: 'explicit',
    [GUESS_KEY]: fields.type,
    last_updated: now,
  })
  saveWithHistory(folder, [{ event: 'command', cmd: 'slipway-run', args: fields.sentence }], () =>
    save(folder, document),
  )
}

/** Applies one event of the state machine, with its metrics and history lines. */
export function moveStage(folder: string, event: StageEvent, stage: Stage, reason?: string): void {
  edit(folder, (document, { progress, iterations }, history) => {
    const moves = transition(progress, event, stage)
    if (!moves)
      throw new Error(`Cannot ${event} ${stage} while it is ${progress[stage]}. Check ${join(folder, STATUS_FILE)}.`)
    for (const [moved, state] of moves) {
      document.setIn(['progress', moved], state)
      updateMetrics(document, moved, state, iterations[moved])
      const action = iterations[moved] === 0 ? 'enter' : 're-entry'
      if (state === 'active') history.push({ event: 'stage-transition', stage: moved, action, driver: DRIVER, reason })
    }
    if ((stage === 'review' || stage === 'review-pr') && (event === 'finish' || event === 'fail')) {
      history.push({ event: 'review', result: event === 'finish' ? 'passed' : 'failed' })
    }
  })
}

/** Outside the state machine, whose skip and reset always take the later stages along. */
export function placeStages(folder: string, stages: Stage[], state: 'skipped' | 'pending'): void {
  edit(folder, (document, { iterations }) => {
    for (const stage of stages) {
      document.setIn(['progress', stage], state)
      updateMetrics(document, stage, state, iterations[stage])
    }
  })
}

export function saveConfidence(folder: string, confidence: Confidence): void {
  const { score } = confidence
  edit(folder, (document, _status, history) => {
    setConfidence(document, confidence)
    const delta = score - lastLoggedScore(folder)
    const signed = `${delta < 0 ? '' : '+'}${delta.toFixed(1)}`
    history.push({ event: 'confidence', score, delta: signed, trigger: 'calc-score' })
  })
}

export function saveImpact(folder: string, { raw, excluding, tests }: Impact, stage: Stage): void {
  const withNet = (counts: LineCounts): object => ({ ...counts, net: counts.added - counts.deleted })
  edit(folder, (document) =>
    setKey(document, 'true_impact', {
      ...withNet(raw),
      ...(excluding && { excluding: withNet(excluding) }),
      ...(tests && { tests: withNet(tests) }),
      computed_at: Object.assign(new Scalar(timestamp()), { type: Scalar.QUOTE_DOUBLE }),
      computed_at_stage: stage,
    }),
  )
}

/** A `change_type` here is a judgement of Slipway's or an agent's, and gives way to a person's. */
export function saveFields(
  folder: string,
  {
    change_type: guess,
    ...fields
  }: { name?: string; issues?: string[]; change_type?: ChangeType; prs?: string[]; summary?: string },
): void {
  edit(folder, (document, { type }) => {
    for (const [key, value] of Object.entries(fields)) setKey(document, key, value)
    if (!guess || isPersons(document, type)) return
    setExplicitType(document, guess)
    setKey(document, GUESS_KEY, guess)
  })
}

const isPersons = (document: Document, type: ChangeType): boolean =>
  /^explicit$/i.test(String(document.get('change_type_source'))) && document.get(GUESS_KEY) !== type

/** The tickets, and a type that a person chose, are no job's work. So they outlast a return to an older status. */
export function carryChoices(from: string, to: string): void {
  const { document, data } = readStatusFile(from)
  const { type, issues } = statusFrom(data)
  saveFields(to, { issues })
  if (isPersons(document, type)) setType(to, type)
}

/** How far the handling of a pull request's comments has come, in fab-kit's words. */
export function saveReviewPhase(
  folder: string,
  phase: 'received' | 'triaging' | 'fixing' | 'pushed' | 'replying',
  reviewers: string[] = [],
): void {
  edit(folder, (document) => {
    const metrics = document.getIn(['stage_metrics', 'review-pr'])
    if (!isMap(metrics)) return
    metrics.set('phase', phase)
    if (reviewers.length > 0) metrics.set('reviewer', [...new Set(reviewers)].join(', '))
  })
}

/** A person's choice, which nothing infers over. */
export function setType(folder: string, type: ChangeType): void {
  edit(folder, (document) => {
    setExplicitType(document, type)
    document.delete(GUESS_KEY)
  })
}

function setExplicitType(document: Document, type: ChangeType): void {
  setKey(document, 'change_type', type)
  setKey(document, 'change_type_source', 'explicit')
}

/** `change` adds to `history` the lines that tell of it. */
function edit(folder: string, change: (document: Document, status: Status, history: HistoryLine[]) => void): void {
  settleOwedHistory(folder)
  const { document, data, text } = readStatusFile(folder)
  const status = statusFrom(data)
  const confidence = liveConfidence(folder, readIntake(folder), status)
  if (confidence) setConfidence(document, confidence)
  setMembers(document, ['plan'], planCounts(readPlan(folder)))
  const history: HistoryLine[] = []
  change(document, status, history)
  document.set('last_updated', timestamp())
  saveWithHistory(folder, history, () => save(folder, document, text.replaceAll('\r\n', '\n')))
}

function save(folder: string, document: Document, original = ''): void {
  const indentation = /^ +\w/m.test(original) ? indentationOf(original) : { indent: 4 }
  const text = document.toString({ ...indentation, lineWidth: 0, flowCollectionPadding: false }).replaceAll('\r', '')
  const saved = withSpacingOf(original, text)
  writeInForm(join(folder, STATUS_FILE), saved)
  noteSavedStatus(saved, document)
}

function setConfidence(document: Document, { score, grades, dimensions }: Confidence): void {
  setMembers(document, ['confidence'], { ...grades, score, ...(dimensions && { fuzzy: true }) })
  if (dimensions) setMembers(document, ['confidence', 'dimensions'], dimensions)
  else for (const key of ['fuzzy', 'dimensions']) document.deleteIn(['confidence', key])
}

const IN_TENTHS = ['score', 'signal', 'reversibility', 'competence', 'disambiguation']

/** One by one, so that the map keeps its comments and the members that Slipway does not know. */
function setMembers(document: Document, path: [string, ...string[]], members: Record<string, number | boolean>): void {
  for (const [key, value] of Object.entries(members)) {
    if (!document.has(path[0])) setKey(document, path[0], {})
    if (!isMap(document.getIn(path))) document.setIn(path, document.createNode({}))
    if (document.getIn([...path, key]) === value) continue
    document.setIn([...path, key], value)
    const node = document.getIn([...path, key], true)
    if (IN_TENTHS.includes(key))
      document.setIn([...path, key], Object.assign(isScalar(node) ? node : new Scalar(value), { minFractionDigits: 1 }))
  }
}

/** A new key goes just before `last_updated`, where fab-kit puts it. */
function setKey(document: Document, key: string, value: unknown): void {
  if (document.has(key)) return document.set(key, typeof value === 'object' ? document.createNode(value) : value)
  const { items } = document.contents as YAMLMap
  const last = items.findIndex((pair) => isScalar(pair.key) && pair.key.value === 'last_updated')
  items.splice(last < 0 ? items.length : last, 0, document.createPair(key, value))
}

function updateMetrics(document: Document, stage: Stage, state: State, iterations: number): void {
  if (!isMap(document.get('stage_metrics'))) setKey(document, 'stage_metrics', {})
  const metrics = document.get('stage_metrics') as YAMLMap
  const replace = (entry: object): void => metrics.set(stage, document.createNode(entry, { flow: true }))
  const now = Object.assign(new Scalar(timestamp()), { type: Scalar.QUOTE_DOUBLE })
  metrics.flow = false

  if (state === 'active') replace({ started_at: now, driver: DRIVER, iterations: iterations + 1 })
  if (state === 'done' && isMap(metrics.get(stage))) metrics.setIn([stage, 'completed_at'], now)
  if (state === 'pending' || state === 'skipped') {
    if (iterations > 0) replace({ iterations })
    else metrics.delete(stage)
  }
}

const oneDecimal = (value: number): Scalar => Object.assign(new Scalar(value), { minFractionDigits: 1 })
