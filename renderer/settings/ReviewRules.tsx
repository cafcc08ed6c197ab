import type { ReactNode } from 'react'
import { useForm } from './form'
import { Row, Section } from './layout'

export function RulesInForce(): ReactNode {
  return (
    <Section title="Rules in force" about="Read from your checkout before each job. To change one, edit its file.">
      {useForm().view.rules.map(({ name, value, origin, about, problem }) => (
        <Row key={name} title={name} about={about}>
          <p>
            {value} <span className="soft">· {origin ? <code>{origin}</code> : 'the default'}</span>
          </p>
          {problem && <p className="setting-note warn">{problem}</p>}
        </Row>
      ))}
    </Section>
  )
}
