import type { LineComment } from '../../contract/diff'
import { lineName, unmasked } from '../../contract/diff-words'
import { EXIT_CODES, UsageError } from '../../contract/errors'
import { call } from '../../contract/transport'
import { oneLine, shellWord } from '../../contract/words'
import type { Session } from '../api/session'
import { settleTrust, withSession } from './attend'
import { seeThrough } from './changes'
import { type GlobalOptions, note, print } from './output'

interface Options extends GlobalOptions {
  old?: boolean
  edit?: number
  drop?: number
  takeBack?: number
  send?: boolean
}

const QUOTE_CHARS = 160

export function comment(typed: string, options: Options, [, ...words]: string[]): Promise<number> {
  const task = async (session: Session): Promise<number> => {
    const { name: change, merged } = (await call(session, 'change.get', { change: typed })).card
    const comments = await changeComments(session, change, options, words)
    if (options.send) return send(session, change, options)
    print(options.json, comments, () => comments.map(describeComment).join('\n\n') || 'It has no comments.')
    if (!merged && comments.some(({ state }) => state === 'draft'))
      note(`\nTo send the drafts: slipway comment ${shellWord(change)} --send`)
    return EXIT_CODES.done
  }
  return withSession(options, task, { isQuiet: !options.send })
}

async function send(session: Session, change: string, options: Options): Promise<number> {
  await settleTrust(session, options)
  const decision = { kind: 'send-comments' } as const
  const list = (): Promise<LineComment[]> => call(session, 'comments.list', { change })
  const open = (await list()).filter(({ state }) => state !== 'dealt-with').map(({ id }) => id)
  const exitCode = await seeThrough(
    session,
    options,
    () => call(session, 'change.continue', { change, until: 'target', decision }),
    change,
  )
  const sent = options.json ? [] : (await list()).filter(({ id }) => open.includes(id))
  for (const each of sent) note(`\n${describeComment(each)}`)
  return exitCode
}

function changeComments(session: Session, change: string, options: Options, words: string[]): Promise<LineComment[]> {
  const { edit, drop, takeBack, old } = options
  const [first = '', text] = words
  if (edit) {
    if (words.length !== 1) throw new UsageError('--edit takes the new text, in quotes: --edit 2 "Keep the error".')
    return call(session, 'comments.edit', { change, id: edit, text: first })
  }
  if ((drop ?? takeBack) && words.length > 0)
    throw new UsageError('--drop and --take-back take one number and no text.')
  if (drop) return call(session, 'comments.drop', { change, id: drop })
  if (takeBack) return call(session, 'comments.takeBack', { change, id: takeBack })
  if (words.length === 0) return call(session, 'comments.list', { change })

  const [, path, line] = /^(.+):(\d{1,9})$/s.exec(first) ?? []
  if (!path || text === undefined)
    throw new UsageError('Give the line as PATH:LINE, then the comment in quotes: src/upload.js:12 "Keep the error".')
  return call(session, 'comments.add', { change, path, line: Number(line), side: old ? 'old' : 'new', text })
}

function describeComment(comment: LineComment): string {
  const { id, state, quote, text, evidence } = comment
  return [
    `${id}  ${lineName(comment)}  ${state.replace('-', ' ')}`,
    `   > ${unmasked(oneLine(quote, QUOTE_CHARS))}`,
    ...text.split('\n').map((line) => `   ${line}`),
    ...(evidence ? [`   The reviewer: ${oneLine(evidence)}`] : []),
  ].join('\n')
}
