import type { Repository } from '../git/repository'
import { promptOverride } from '../settings/project-rules'

const SKILLS = import.meta.glob<string>('../../skills/*.md', { query: '?raw', import: 'default', eager: true })
const MOST_PROBLEMS = 40
// Codex refuses a prompt of over a million characters, and a problem can quote a whole answer.
const PROBLEM_CHARS = 2000

export interface PromptParts {
  job: string
  skill?: string
  addenda?: string[]
  root: string
  changeFolder: string | null
  packetFile: string
  howToAnswer: string
  problems: string[]
}

/** Holds paths and Slipway's own words only. What people wrote stays in files, where it cannot act as a command. */
export function composePrompt(repository: Repository, parts: PromptParts): string {
  const skills = [parts.skill ?? parts.job, ...(parts.addenda ?? [])].map(
    (name) => promptOverride(repository.root, name) ?? SKILLS[`../../skills/${name}.md`] ?? '',
  )
  return [
    `# Slipway job: ${parts.job}`,
    ...skills.map((skill) => skill.trim()),
    '## Where things are',
    [
      `- Read the packet first: ${parts.packetFile}`,
      `- The repository: ${parts.root}`,
      ...(parts.changeFolder ? [`- The change's folder: ${parts.changeFolder}`] : []),
      `- ${parts.howToAnswer}`,
    ].join('\n'),
    ...(parts.problems.length > 0 ? correctionFor(parts.problems) : []),
  ].join('\n\n')
}

function correctionFor(problems: string[]): string[] {
  // A problem can quote the agent or the repository, and in a prompt `@path` would attach that file.
  const quoted = problems
    .slice(0, MOST_PROBLEMS)
    .map((problem) => `- ${JSON.stringify(problem.slice(0, PROBLEM_CHARS)).replaceAll('@', '\\u0040')}`)
  return [
    '## The last answer was not accepted',
    'Slipway checked it, and found the problems below; `corrections` in the packet has the longer list. Put each one right, then give the whole answer again.',
    quoted.join('\n'),
  ]
}
