import { z } from 'zod'

// YAML reads the command `true` as a boolean, and a model such as `5` as a number.
export const Text = z
  .union([z.string(), z.number(), z.boolean()], 'expected text; put quotes around it')
  .transform(String)

// These end up in a shell command, and are not among the commands that the person is shown for trust.
export const PlainName = Text.pipe(
  z.string().regex(/^\w[\w.:/@[\]-]*$/, 'expected a plain name, with no spaces or shell characters'),
)

export const SWITCH_WORDS = new Map(
  Object.entries({ true: true, on: true, yes: true, false: false, off: false, no: false }),
)
