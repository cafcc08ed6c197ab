import type { ReactNode } from 'react'
import { Field } from './Field'
import { settingIn, useForm } from './form'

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
