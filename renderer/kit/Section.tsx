import type { ReactNode } from 'react'

interface SectionProps {
  title: string
  aside?: string
  isOpen?: boolean
  children: ReactNode
}

export function Section({ title, aside, isOpen = true, children }: SectionProps): ReactNode {
  return (
    <details className="section" open={isOpen}>
      <summary className="spread soft">
        <h2 className="label">{title}</h2>
        <span className="mono">{aside}</span>
      </summary>
      {children}
    </details>
  )
}
