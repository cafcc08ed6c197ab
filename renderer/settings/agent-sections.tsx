import { type ReactNode, useState } from 'react'
import { isEnter } from '../kit/keys'
import { Button } from '../kit/parts'
import { Field } from './Field'
import { One, Row, Section } from './layout'
import { Tiers } from './Tiers'
import { draftedValue, type Form, settingIn, useForm } from './form'

const ROLE_NAMES: Record<string, [string, string]> = {
  default: ['Intake', 'Turns a sentence into requirements.'],
  doing: ['Writing', 'Plans, writes and repairs.'],
  review: ['Review', 'Reads the diff, and edits nothing.'],
  hydrate: ['Memory', 'Brings docs/memory up to date.'],
}
/** Captures the provider's name, and which of its settings the key is. */
const PROVIDER_KEY = /^providers\.(.+)\.(\w+_command|profiles\.\w+\.\w+)$/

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
            if (!isEnter(event)) return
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
