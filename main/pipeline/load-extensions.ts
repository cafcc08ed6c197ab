import type { Extensions } from './extensions'

export const extensions: Extensions = {
  issues: async () => (await import('../plans/extension')).planIssues,
  rounds: async () => (await import('../rounds/extension')).roundsLane,
}
