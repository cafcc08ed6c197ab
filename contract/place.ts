import { z } from 'zod'

const SCREENS = ['board', 'queue', 'reviews', 'archive', 'settings', 'memory', 'change'] as const

/** Where a window is: its screen, the change that is selected there, and the tab of that change's page. */
export const Place = z.object({
  screen: z.enum(SCREENS),
  change: z.string().nullable().default(null),
  tab: z.string().nullable().default(null),
})
export type Place = z.infer<typeof Place>
