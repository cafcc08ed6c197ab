import type { ReactNode } from 'react'

/** An agent's sentence, with its code spans and bold words set as such. Everything in it stays text. */
export function Inline({ children }: { children: string }): ReactNode {
  return children.split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part
    return part.startsWith('`') ? (
      <code key={index} className="inline">
        {part.slice(1, -1)}
      </code>
    ) : (
      <strong key={index}>{part.slice(2, -2)}</strong>
    )
  })
}
