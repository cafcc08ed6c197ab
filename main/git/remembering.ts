import { isDeepStrictEqual } from 'node:util'

/** For a question that an index or a tree alone answers. Most looks find them as the one before did. */
export function rememberingLast<T>(): (about: string | Buffer, ask: () => Promise<T>) => Promise<T> {
  let last: { about: string | Buffer; answer: Promise<T> } | undefined
  return (about, ask) => {
    // A failure is not an answer, so whoever meets one asks again.
    const answer = last && isDeepStrictEqual(last.about, about) ? last.answer.catch(ask) : ask()
    last = { about, answer }
    return answer
  }
}
