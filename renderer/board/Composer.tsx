import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { Card } from '../../contract/change'
import { repositoryIn } from '../../contract/issue-name'
import { readList } from '../../contract/list'
import { PLAN_MODES, type PlanMode } from '../../contract/plan-words'
import { DEFAULT_BUDGET } from '../../contract/rounds-words'
import type { Stage } from '../../contract/stages'
import { count, oneLine } from '../../contract/words'
import { proceed, startFrom } from '../begin/proceed'
import { useCommands } from '../commands/commands'
import { useAction, useAnswer } from '../engine/hooks'
import { ask, engine } from '../engine/transport'
import { isEnter } from '../kit/keys'
import { attempt, say } from '../kit/overlays'
import { Alert, Button } from '../kit/parts'
import { composerField, focusComposer } from '../places/composer'
import { go } from '../places/place'
import type { GoalTerms } from '../rounds/GoalFields'
import { nextWait, WaitChoice } from '../ties/WaitChoice'
import { withTrust } from '../trust/Trust'
import { ListOffer } from './ListOffer'
import { DeepFirst, PlanFirst, ReviewFirst } from './RunTicks'

const GoalFields = lazy(() => import('../rounds/GoalFields'))

const ITEM_CHARS = 200
const TARGETS: [Stage, string][] = [
  ['review-pr', 'pull request'],
  ['hydrate', 'before shipping'],
  ['review', 'passed review'],
  ['apply', 'written code'],
  ['intake', 'intake'],
]

const GOAL_TARGETS = TARGETS.filter(([stage]) => stage === 'review-pr' || stage === 'apply')
const IN_ROUNDS = 'rounds:'
const USUAL_TERMS: GoalTerms = { budget: String(DEFAULT_BUDGET), gate: 'strict', persist: 'tree' }

/** A mode publishes the plan as an issue, and then runs as far as that mode goes. */
type Target = Stage | 'draft' | PlanMode

const isMode = (target: Target): target is PlanMode => PLAN_MODES.some((mode) => mode === target)

const isIssueAddress = (text: string): boolean => repositoryIn(text) !== null && !/\s/.test(text.trim())

/** Whether a piece of work has made any progress. */
function useIsWorking(work: string): boolean {
  const [seen, setSeen] = useState<string>()
  useEffect(() => engine.listen((event) => event.type === 'progress' && event.work === work && setSeen(work)), [work])
  return seen === work
}

interface Props {
  cards: Card[]
  agent: string | null
  isShown: boolean
}

export function Composer({ cards, agent, isShown }: Props): ReactNode {
  const [sentence, setSentence] = useState('')
  const [until, setUntil] = useState<Target>('review-pr')
  const [approvePlan, setApprovePlan] = useState<boolean>()
  const [reviewPlan, setReviewPlan] = useState<boolean>()
  const [deep, setDeep] = useState(false)
  /** Null outside the rounds lane. */
  const [terms, setTerms] = useState<GoalTerms | null>(null)
  const { run, isBusy, error, forgetError } = useAction()
  const list = useMemo(() => readList(sentence), [sentence])
  const publish = isMode(until) ? until : undefined
  const isList = list.sentences.length > 1 && !publish && !terms
  const wait = nextWait.use() ?? undefined
  // The chosen one stays, even if it has merged or been abandoned since. The engine then says what that means.
  const others = cards.filter(({ name, inFlight }) => inFlight || name === wait?.change)
  const backlog = useAnswer('backlog.list', {}).value ?? []
  const item = backlog.find(({ id }) => [id, `[${id}]`].includes(sentence.trim().toLowerCase()))
  /** The id of the last start, by which its comparison with the drafts can be stopped. */
  const [startId, setStartId] = useState('')
  const stoppedId = useRef('')
  const isComparing = useIsWorking(startId) && isBusy

  const pick = async (): Promise<void> => {
    const picked = await (await import('../begin/Backlog')).pickFromBacklog()
    if (picked?.change)
      go({ screen: cards.some(({ name }) => name === picked.change) ? 'board' : 'archive', change: picked.change })
    else if (picked) {
      setSentence(`[${picked.id}]`)
      focusComposer()
    }
  }
  const extent = until === 'draft' ? { draft: true } : isMode(until) ? {} : { until }
  const pickIssue = async (address?: string): Promise<void> => {
    const picker = await import('../issues/Picker')
    if (!(await picker.pickIssue({ ...extent, approvePlan, deep, wait }, address))) return
    nextWait.set(null)
    if (address) setSentence('')
  }
  const choose = (value: string): void => {
    setUntil(value.replace(IN_ROUNDS, '') as Target)
    setTerms(value.startsWith(IN_ROUNDS) ? (terms ?? USUAL_TERMS) : null)
  }
  const composeGoal = (): void => {
    choose(`${IN_ROUNDS}review-pr`)
    focusComposer()
  }
  useCommands('Window', [
    { id: 'window.new', label: 'New change', key: 'n', run: focusComposer },
    { id: 'window.goal', label: 'New goal, in rounds', hint: 'For work too big for one worker', run: composeGoal },
    { id: 'window.backlog', label: 'Start from the backlog…', key: isShown ? 'b' : undefined, run: pick },
    { id: 'window.issue', label: 'Start from an issue…', key: isShown ? 'i' : undefined, run: () => pickIssue() },
    {
      id: 'window.proceed',
      label: 'Proceed',
      hint: 'Runs the active change, or else the newest draft, to its pull request',
      run: () => withTrust(() => proceed(cards)),
    },
  ])

  useLayoutEffect(() => {
    if (!composerField.current || !isShown) return
    composerField.current.style.height = 'auto'
    composerField.current.style.height = `${composerField.current.scrollHeight}px`
  }, [sentence, isShown])

  const course = terms
    ? {
        lane: 'rounds' as const,
        budget: Number(terms.budget),
        standard: terms.gate === 'standard',
        persist: terms.persist,
      }
    : { approvePlan, reviewPlan: publish ? undefined : reviewPlan }
  const options = { ...extent, ...course, deep, wait }
  const clear = (): void => {
    setSentence('')
    nextWait.set(null)
  }
  const start = (): void => {
    if (isBusy) return
    if (isIssueAddress(sentence) && !terms) return void attempt(() => pickIssue(sentence.trim()))
    const id = crypto.randomUUID()
    setStartId(id)
    run(() =>
      withTrust(() => startFrom(sentence, { ...options, publish }, id)).then(clear, (failure: unknown) => {
        if (stoppedId.current !== id) throw failure
        say('Stopped. No change was started.')
      }),
    )
  }
  const stop = (): void => {
    stoppedId.current = startId
    void attempt(() => ask('work.stop', { work: startId }))
  }
  const startEach = (): void => {
    if (isBusy) return
    run(async () => {
      const outcomes = await withTrust(() => ask('changes.start', { ...options, sentences: list.sentences }))
      const failed = outcomes.filter(({ card }) => !card)
      if (failed.length === 0) return clear()
      setSentence(failed.map((each) => each.sentence.replaceAll('\n', '\n  ')).join('\n'))
      const reasons = new Set(failed.map((each) => each.error))
      throw new Error(
        `The field keeps ${count(failed.length, 'change')} that did not start.\n${[...reasons].join('\n')}`,
      )
    })
  }
  return (
    <div className="stack composer-area">
      <div className="composer">
        <textarea
          ref={composerField}
          aria-label="Describe a change"
          placeholder={terms ? 'Describe a goal…' : 'Describe a change…'}
          rows={1}
          autoFocus
          readOnly={isBusy}
          value={sentence}
          onChange={({ target }) => {
            setSentence(target.value)
            forgetError()
          }}
          onKeyDown={(event) => {
            if (!isEnter(event) || event.shiftKey) return
            event.preventDefault()
            if (isList && (event.ctrlKey || event.metaKey)) startEach()
            else start()
          }}
        />
        <kbd className="soft" aria-hidden>
          n
        </kbd>
        <div className="row">
          <span className="soft agent" title="agent.workers in fab/project/config.yaml chooses the agent">
            {agent && `Agent: ${agent}`}
          </span>
          {backlog.length > 0 && (
            <Button disabled={isBusy} onClick={() => void attempt(pick)}>
              Backlog <span className="soft">{backlog.length}</span>
            </Button>
          )}
          {!terms && (
            <>
              <Button disabled={isBusy} title="Start from a GitHub issue" onClick={() => void attempt(pickIssue)}>
                Issues
              </Button>
              {!publish && <ReviewFirst chosen={reviewPlan} onChoose={setReviewPlan} />}
              <PlanFirst chosen={approvePlan} onChoose={setApprovePlan} />
            </>
          )}
          <DeepFirst chosen={deep} onChoose={setDeep} />
          {others.length > 0 && <WaitChoice others={others} wait={wait ?? null} onChoose={nextWait.set} />}
          <select
            className="button"
            aria-label="How far to run"
            value={terms ? IN_ROUNDS + until : until}
            onChange={({ target }) => choose(target.value)}
          >
            {TARGETS.map(([stage, name]) => (
              <option key={stage} value={stage}>
                Run to: {name}
              </option>
            ))}
            <option value="draft">Keep as a draft</option>
            <optgroup label="Publish its plan as an issue">
              <option value="plan-and-implement">Publish and implement</option>
              <option value="plan-only">Publish the plan only</option>
            </optgroup>
            <optgroup label="A goal too big for one worker">
              {GOAL_TARGETS.map(([stage, name]) => (
                <option key={stage} value={IN_ROUNDS + stage}>
                  In rounds to: {name}
                </option>
              ))}
            </optgroup>
          </select>
          <Button primary disabled={isBusy} onClick={start}>
            {isBusy ? 'Starting…' : isList ? 'Start as one' : 'Start'} {!isBusy && <kbd aria-hidden>↵</kbd>}
          </Button>
        </div>
      </div>
      <Suspense>{terms && <GoalFields terms={terms} onChange={setTerms} />}</Suspense>
      {item && (
        <p className="soft composer-note" role="status">
          From the backlog: {oneLine(item.text, ITEM_CHARS)}
        </p>
      )}
      {publish && (
        <p className="soft composer-note" role="status">
          Its plan becomes a GitHub issue, and is reviewed before any code is written.
        </p>
      )}
      {isComparing && (
        <p className="row soft composer-note">
          <span role="status">Looking whether a draft already asks for this…</span>
          <button type="button" className="quiet" onClick={stop}>
            Stop
          </button>
        </p>
      )}
      {isList && <ListOffer list={list} isBusy={isBusy} onStart={startEach} />}
      <Alert>{error}</Alert>
    </div>
  )
}
