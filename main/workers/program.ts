import type { BuiltIn } from '../settings/providers'
import type { Told } from './journals/journal'

export interface Program {
  command: string
  /** Null hands `command` to the shell. */
  args: string[] | null
  env?: NodeJS.ProcessEnv
  /** With none, a program that is not `interactive` gets an empty stdin. */
  stdinFile?: string
  /** For an agent CLI: its raw events go to the file, and a readable account of them goes to the terminal. */
  stream?: { format: BuiltIn; file: string }
  /** Its stdin is the terminal. */
  interactive?: boolean
  /** A line to type into it, once it is ready for one. */
  typed?: string
  /** For an agent's own screen: whose record says what it spends. */
  journal?: { name: BuiltIn | 'command'; command: string; resumes: string | null }
}

export interface Ending {
  exitCode: number
  /** `orphaned` is a program whose terminal went away, so that nobody saw how it ended. */
  cause: 'exit' | 'stopped' | 'time' | 'budget' | 'orphaned'
  /** The end of what the program printed, as plain text. */
  output: string
  seconds: number
  /** For a job on an agent's own screen. */
  told?: Told
}
