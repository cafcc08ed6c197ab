import type { BuiltIn } from '../../settings/providers'
import { claudeStream } from './claude'
import { codexStream } from './codex'
import { geminiStream } from './gemini'
import { openCodeStream } from './opencode'

export const STREAM_FORMATS = {
  claude: claudeStream,
  codex: codexStream,
  gemini: geminiStream,
  opencode: openCodeStream,
} satisfies Record<BuiltIn, unknown>
