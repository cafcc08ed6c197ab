import './issues.css'
import type { ReactNode } from 'react'
import { spelledOut } from '../../contract/enforcement-words'
import type { PlanBody, PlanStep } from '../../contract/plan-body'
import type { TrackedIssue } from '../../contract/plan-issue'
import type { StepStatus } from '../../contract/plan-words'
import type { PlanView } from '../../contract/plans'
import { Inline } from '../kit/Inline'
import { Markdown } from '../kit/Markdown'
import { Section } from '../kit/Section'
import { joined } from '../kit/format'
import { Alert, Marked } from '../kit/parts'
import { Records } from './Records'
import { isClosed, ownerWords, STATUS_TONES } from './rows'
import type { Reading } from './use-github'

const STEP_LOOKS: Record<StepStatus, [mark: string, tone: string]> = {
  planned: ['○', 'soft'],
  'in-flight': ['●', 'accent'],
  done: ['✓', 'good'],
  blocked: ['!', 'warn'],
  skipped: ['–', 'soft'],
}

const saysNothing = (text: string): boolean => /^[\s_*-]*(none\.?)?[\s_*]*$/i.test(text.slice(0, 40))

/** A plan as GitHub has it. `tracked` is what its change knows besides. */
export function PlanSheet({
  reading,
  tracked,
}: {
  reading: Reading<PlanView>
  tracked?: TrackedIssue | null
}): ReactNode {
  const { value: view, error, isReading, reload } = reading
  const { issue, body, text = null, faults = [] } = view ?? {}
  const blocker = !(issue && isClosed(issue)) && (body?.blocked ?? tracked?.blocked)
  return (
    <div className="plan-sheet">
      <div className="row">
        {issue?.status && <span className={`tag label ${STATUS_TONES[issue.status]}`}>{issue.status}</span>}
        <span className="soft" role="status">
          {issue
            ? joined(body?.mode, issue.assignees.length > 0 ? `owned by ${ownerWords(issue)}` : 'unassigned')
            : isReading && 'Asking GitHub…'}
          {tracked?.linkedBranch && (
            <>
              {issue && ' ·'} on <code className="inline">{tracked.linkedBranch}</code>
            </>
          )}
        </span>
        <button type="button" className="quiet leave" disabled={isReading} onClick={() => void reload()}>
          Refresh
        </button>
      </div>
      <Alert>{error && (view ? `What is below may be out of date. ${error}` : error)}</Alert>
      {blocker && (
        <p className="blocker">
          <span className="warn">Blocked:</span> <Inline>{blocker}</Inline>
        </p>
      )}
      {faults.length > 0 && (
        <Section title="Faults" aside={String(faults.length)}>
          {faults.map(({ line, message, isFatal }, index) => (
            <Marked key={index} mark={isFatal ? '✗' : '!'} tone={isFatal ? 'bad' : 'warn'}>
              {line !== null && <span className="soft">Line {line}: </span>}
              <Inline>{message}</Inline>
            </Marked>
          ))}
        </Section>
      )}
      {view && text === null && <p className="soft">The issue holds no plan yet.</p>}
      {body ? <Body body={body} /> : text !== null && <pre className="output whole">{text}</pre>}
      {view && <Records view={view} />}
      {body && <Prose title="Research" text={body.research} isOpen={false} />}
      {body && <Prose title="Verification results" text={body.verification} isOpen={false} />}
    </div>
  )
}

function Prose({ title, text, isOpen }: { title: string; text: string; isOpen?: boolean }): ReactNode {
  return (
    !saysNothing(text) && (
      <Section title={title} isOpen={isOpen}>
        <Markdown>{text}</Markdown>
      </Section>
    )
  )
}

function Body({ body: { goal, steps, acceptance, doNotTouch, openQuestions } }: { body: PlanBody }): ReactNode {
  const done = steps.filter(({ status }) => status === 'done').length
  return (
    <>
      <Prose title="Goal" text={goal} />
      <Prose title="Open questions" text={openQuestions} />
      {steps.length > 0 && (
        <Section title="Steps" aside={`${done} of ${steps.length} done`}>
          <ol className="plan-steps">
            {steps.map((step) => (
              <Step key={step.line} step={step} />
            ))}
          </ol>
        </Section>
      )}
      {acceptance.length > 0 && (
        <Section title="Acceptance">
          {acceptance.map(({ id, command, expected, line }) => (
            <div key={line} className="plan-command">
              <span className="mono soft">{id}</span>
              <code>{spelledOut(command)}</code>
              <span className="soft">
                <Inline>{expected}</Inline>
              </span>
            </div>
          ))}
        </Section>
      )}
      <Prose title="Do not touch" text={doNotTouch} />
    </>
  )
}

function Step({ step: { number, task, files, depends, effect, status, doneWhen } }: { step: PlanStep }): ReactNode {
  const [mark, tone] = STEP_LOOKS[status]
  return (
    <li>
      <Marked mark={mark} tone={tone}>
        <div className="spread">
          <span>
            <span className="soft">{number}.</span>{' '}
            {/* Or a right-to-left mark in the task would turn its effect around. */}
            <bdi>
              <Inline>{task}</Inline>
            </bdi>{' '}
            {effect !== 'local' && (
              <span className="tag warn" title="It reaches outside the worktree, so it waits for a yes">
                {effect ?? 'unknown effect'}
              </span>
            )}
          </span>
          <span className={tone}>{status}</span>
        </div>
        <p className="soft">
          <bdi>
            <Inline>
              {joined(doneWhen && `Done when: ${doneWhen}`, depends.length > 0 && `after ${depends.join(', ')}`)}
            </Inline>
          </bdi>
          {files.length > 0 && ' · '}
          <code>{files.join(', ')}</code>
        </p>
      </Marked>
    </li>
  )
}
