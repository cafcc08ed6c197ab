import { type ReactNode, useState } from 'react'
import { STAGES } from '../../contract/stages'
import { STAGE_NAMES } from '../cards/standing'
import { Button } from '../kit/parts'
import { type Choices, Field } from './Field'
import { Tiers } from './Tiers'
import { draftedValue, type Form, settingIn, useForm } from './form'

const ROLE_NAMES: Record<string, [string, string]> = {
  default: ['Intake', 'Turns a sentence into requirements.'],
  doing: ['Writing', 'Plans, writes and repairs.'],
  review: ['Review', 'Reads the diff, and edits nothing.'],
  hydrate: ['Memory', 'Brings docs/memory up to date.'],
}
const MODES: Choices = [
  ['native', 'Headless'],
  ['pane', 'On their own screen'],
]
const BUDGET_SPANS = { job: 'Each job', change: 'Each change', day: 'Each day' }
const BUDGET_UNITS = { minutes: 'Minutes', tokens: 'Tokens', usd: 'US dollars' }
const PROVIDER_KEY = /^providers\.(.+)\.(\w+_command|profiles\.\w+\.\w+)$/

export function Section({ title, about, children }: { title: string; about?: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p className="soft">{about}</p>
      </div>
      {children}
    </section>
  )
}

export function Row({ title, about, children }: { title: string; about?: string; children: ReactNode }): ReactNode {
  return (
    <div className="setting-row">
      <div>
        <h3>{title}</h3>
        <p className="about">{about}</p>
      </div>
      <div className="setting-fields">{children}</div>
    </div>
  )
}

/** A row of one field, which is left out where the chosen file cannot hold it. */
export function One({ about, ...field }: Parameters<typeof Field>[0] & { about?: string }): ReactNode {
  const form = useForm()
  if (!settingIn(form, field.name).scopes.includes(form.scope)) return null
  return (
    <Row title={field.label} about={about}>
      <Field {...field} />
    </Row>
  )
}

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

/** Each provider that has an entry, or is about to get one, with its keys. */
function providerKeys({ view, draft }: Form): Map<string, string[]> {
  const providers = new Map<string, string[]>()
  for (const key of new Set([...view.settings.map(({ key }) => key), ...Object.keys(draft.values)])) {
    const name = PROVIDER_KEY.exec(key)?.[1]
    if (name) providers.set(name, [...(providers.get(name) ?? []), key])
  }
  return providers
}

export function Agents(): ReactNode {
  const form = useForm()
  const { providers, roles } = form.view
  const labels = new Map(providers.map(({ name, label }) => [name, label]))
  for (const name of providerKeys(form).keys()) if (!labels.has(name)) labels.set(name, name)
  const choices = [...labels]
  return (
    <Section
      title="Agents and roles"
      about="A role with no choice of its own uses the agent, and that agent's own model."
    >
      <One name="agent.workers" label="Agent" about="For every job." choices={choices} fallback="Claude Code" />
      {settingIn(form, 'agent.session').value !== null && (
        <One name="agent.session" label="Agent for intake" choices={choices} />
      )}
      {roles.map(({ role, provider, model, effort, why, problem }) => {
        const [title, about] = ROLE_NAMES[role] ?? [role, '']
        const key = `agent.profiles.${role}`
        return (
          <Row key={role} title={title} about={about}>
            <Field name={`${key}.provider`} label={`${title}: agent`} caption="Agent" choices={choices} />
            <Field name={`${key}.model`} label={`${title}: model`} caption="Model" />
            <Field name={`${key}.effort`} label={`${title}: effort`} caption="Effort" />
            <p className="setting-note">
              Runs on <strong>{[labels.get(provider) ?? provider, model, effort].filter(Boolean).join(', ')}</strong>.{' '}
              {why}.
            </p>
            {problem && <p className="setting-note warn">{problem}</p>}
          </Row>
        )
      })}
      <Row title="Tiers for rounds" about="Set them in a settings file, under slipway.rounds.">
        <Tiers />
      </Row>
    </Section>
  )
}

function captionOf(key: string): string {
  const field = PROVIDER_KEY.exec(key)?.[2] ?? ''
  if (field.startsWith('profiles.')) return field.split('.').slice(1).join(' ')
  return /^(headless|dispatch)/.test(field) ? 'Command' : 'Command for its own screen'
}

export function Providers(): ReactNode {
  const form = useForm()
  return (
    <Section
      title="Your own agents"
      about="Any command can be an agent. It gets the prompt on stdin, and writes its answer to $SLIPWAY_RESULT."
    >
      {[...providerKeys(form)].map(([name, keys]) => (
        <Row key={name} title={name}>
          {keys.map((key) => (
            <Field key={key} name={key} label={`${name}: ${captionOf(key)}`} caption={captionOf(key)} />
          ))}
          {keys.some((key) => draftedValue(form, key)) && (
            <p className="setting-note">
              <button
                type="button"
                className="quiet"
                onClick={() => form.edit(Object.fromEntries(keys.map((key) => [key, null])))}
              >
                Remove {name}
              </button>
            </p>
          )}
        </Row>
      ))}
      <NewProvider />
    </Section>
  )
}

function NewProvider(): ReactNode {
  const form = useForm()
  const [typed, setTyped] = useState('')
  const name = typed.trim()
  const isUsable = name !== '' && !providerKeys(form).has(name)
  const add = (): void => {
    if (!isUsable) return
    form.edit({ [`providers.${name}.headless_command`]: '', [`providers.${name}.interactive_command`]: '' })
    setTyped('')
  }
  return (
    <Row title="Add one">
      <div className="setting">
        <input
          className="field mono"
          aria-label="Name of a new agent"
          placeholder="Its name"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return
            event.preventDefault()
            add()
          }}
        />
      </div>
      <Button disabled={!isUsable} onClick={add}>
        Add the agent
      </Button>
    </Row>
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
