import type { ReactNode } from 'react'
import { STAGES } from '../../contract/stages'
import { STAGE_NAMES } from '../cards/standing'
import { type Choices, Field } from './Field'
import { One, Row, Section } from './layout'

const MODES: Choices = [
  ['native', 'Headless'],
  ['pane', 'On their own screen'],
]
const BUDGET_SPANS = { job: 'Each job', change: 'Each change', day: 'Each day' }
const BUDGET_UNITS = { minutes: 'Minutes', tokens: 'Tokens', usd: 'US dollars' }

export function Commands(): ReactNode {
  return (
    <Section title="Commands" about="They run in each change's own worktree, with no GitHub token.">
      <One name="slipway.setup" label="Setup" about="Installs what a new worktree needs." />
      <One name="slipway.verify" label="Verify" about="Runs before each review. One that fails, fails the review." />
      <One name="slipway.dev" label="Dev server" about="For a preview. It must listen on $PORT, or on {port}." />
      <One
        name="slipway.copy"
        label="Copy"
        about="Ignored files to bring along. Agents can read them; they never ship."
      />
    </Section>
  )
}

export function StageHooks(): ReactNode {
  return (
    <Section
      title="Stage hooks"
      about="They run in the worktree, as verify does. One that fails stops the change there."
    >
      {STAGES.map((stage) => (
        <Row key={stage} title={STAGE_NAMES[stage]}>
          <Field name={`stage_hooks.${stage}.pre`} label={`Hook before ${stage}`} caption="Before" />
          <Field name={`stage_hooks.${stage}.post`} label={`Hook after ${stage}`} caption="After" />
        </Row>
      ))}
    </Section>
  )
}

export function Budgets(): ReactNode {
  return (
    <Section title="Budgets" about="Work that reaches one stops, and waits for you.">
      {Object.entries(BUDGET_SPANS).map(([span, title]) => (
        <Row key={span} title={title}>
          {Object.entries(BUDGET_UNITS).map(([unit, caption]) => (
            <Field
              key={unit}
              name={`slipway.budgets.${span}.${unit}`}
              label={`${title}: ${caption}`}
              caption={caption}
              fallback="No limit"
            />
          ))}
        </Row>
      ))}
    </Section>
  )
}

export function Workers(): ReactNode {
  return (
    <Section title="Workers">
      <One name="slipway.max_workers" label="Jobs at once" about="The others wait in a queue." />
      <One
        name="dispatch.mode"
        label="Writers run"
        about="On their own screen, you can watch and type."
        choices={MODES}
      />
      <One
        name="slipway.launcher"
        label="Launcher"
        about="bubblewrap, or a command that wraps each worker."
        fallback="None: they run as you"
      />
      <One name="slipway.stall_minutes" label="Minutes of silence" about="After these, a worker is shown to you." />
      <One name="slipway.retry_seconds" label="Seconds before a retry" about="The first wait after an overload." />
      <One
        name="slipway.command_minutes"
        label="Minutes for a command"
        about="The limit of one setup, verify or hook command."
      />
    </Section>
  )
}

export function Notifications(): ReactNode {
  return (
    <Section title="Notifications" about="The desktop app tells you once, when something needs you.">
      <One name="slipway.notifications.questions" label="Questions" />
      <One name="slipway.notifications.reviews" label="Reviews" />
      <One name="slipway.notifications.pull_requests" label="Pull requests" />
      <One name="slipway.notifications.errors" label="Errors" />
    </Section>
  )
}

export function Reviewers(): ReactNode {
  return (
    <Section
      title="Pull request comments"
      about="An agent reads those from people with write access. Others wait for your yes."
    >
      <One
        name="slipway.review_bots"
        label="Review bots"
        about="Bots whose comments need no yes, such as coderabbitai."
      />
      <One
        name="slipway.copilot_minutes"
        label="Minutes to wait for Copilot"
        about="Then the change rests until the review is in."
      />
    </Section>
  )
}

export function Changes(): ReactNode {
  return (
    <Section title="Changes">
      <One
        name="slipway.review_plan"
        label="Review each plan"
        about="A fresh reviewer must pass it before any code is written."
      />
      <One name="slipway.approve_plan" label="Approve each plan" about="No code is written before your yes." />
      <One
        name="slipway.deep_review"
        label="Review each change deeply"
        about="In stages, with each finding verified. It costs more."
      />
      <One
        name="slipway.deep_paths"
        label="Paths that need a deep review"
        about="One pattern a line, such as src/auth/ or *.sql. A file's old name counts too."
      />
      <One
        name="slipway.watch"
        label="Keep pull requests green"
        about="A failed check, a comment or a conflict starts a repair, for a change that you ran to the end."
      />
      <One name="slipway.watch_seconds" label="Seconds between readings" about="How often GitHub is asked for news." />
      <One
        name="slipway.editor"
        label="Editor"
        about="The command that opens a worktree."
        fallback="The first that is found"
      />
      <One name="slipway.commit_records" label="Commit the records" about="The change's folder and docs/memory." />
      <One name="source_paths" label="Source paths" about="If any are set, a new file elsewhere waits for your yes." />
    </Section>
  )
}

export function Review(): ReactNode {
  return (
    <Section title="Review">
      <One
        name="checklist.extra_categories"
        label="Extra acceptance categories"
        about="Every new plan gets items under each."
      />
      <One
        name="slipway.reproducers"
        label="Run reproducers"
        about="Commands that a reviewer writes to show a fault."
      />
      <One
        name="slipway.reproducer_minutes"
        label="Minutes for a reproducer"
        about="One that takes longer proves nothing."
      />
    </Section>
  )
}
