import { join } from 'node:path'
import { STAGES } from '../../contract/stages'

/** The files of changes that stand at every stage. */
export function changeFiles(howMany) {
  const files = Array.from({ length: howMany }, (_, n) => {
    const folder = `fab/changes/260101-${n.toString(36).padStart(4, '0')}-change-${n}`
    const at = n % STAGES.length
    const progress = STAGES.map(
      (stage, index) => `  ${stage}: ${index < at ? 'done' : index === at ? 'active' : 'pending'}`,
    )
    return [
      [
        `${folder}/.status.yaml`,
        ['change_type: feat', 'progress:', ...progress, 'confidence:\n  score: 4.1\n'].join('\n'),
      ],
      [`${folder}/intake.md`, `# Intake: Change ${n}\n\n## Why\n\n${'A reason. '.repeat(200)}\n`],
      [
        `${folder}/plan.md`,
        `# Plan\n\n## Tasks\n\n- [x] T001 One\n- [ ] T002 Two\n\n## Acceptance\n\n- [ ] A-001 It works\n`,
      ],
    ]
  })
  return Object.fromEntries(files.flat())
}

/** Has `shell-agent.sh` do every job, each after a wait, with more places for workers than there is work. */
export function useShellAgent(project, waitSeconds) {
  const headless_command = `"${join(__dirname, 'shell-agent.sh')}" ${waitSeconds}`
  project.configure({ providers: { mine: { headless_command } }, slipway: { max_workers: 1000 } })
  project.git('commit', '--all', '--message=Use the shell agent')
  project.git('push', 'origin', 'main')
}

export const sentences = (howMany, from = 0) => Array.from({ length: howMany }, (_, n) => `Add greeting ${from + n}`)
