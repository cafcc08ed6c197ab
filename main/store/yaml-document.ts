import { Composer, type CST, type Document, isAlias, isCollection, Lexer, type LineCounter, Parser, visit } from 'yaml'
import { LIMITS } from '../../contract/limits'

/**
 * The library's `parseDocument`, within limits. It compares each key with every other, and it recurses: running out of
 * stack there can abort the whole process. Its errors say nothing of their place, which is in their `pos`.
 */
export function documentIn(text: string, lines: LineCounter): Document {
  const [document, second] = new Composer({ merge: true }).compose(tokensIn(text, lines), true, text.length)
  if (!document || second) throw new Error('it holds more than one document. Take out the "---" between them')
  if (text.includes('*')) refuseCircles(document)
  return document
}

function* tokensIn(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine)
  let count = 0
  lines.addNewLine(0)
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > LIMITS.yamlTokens) throw new Error(`it is over the limit of ${LIMITS.yamlTokens} words and marks`)
    if (parser.stack.length > LIMITS.yamlDepth)
      throw new Error(`it is nested deeper than the limit of ${LIMITS.yamlDepth} levels`)
    yield* parser.next(lexeme)
  }
  yield* parser.end()
}

function refuseCircles(document: Document): void {
  const anchored = new Map<string, unknown>()
  visit(document, {
    Node(_key, node, above) {
      if (!isAlias(node)) return void (node.anchor && anchored.set(node.anchor, node))
      const target = anchored.get(node.source)
      if (isCollection(target) && above.includes(target))
        throw new Error(`the alias *${node.source} stands inside its own anchor`)
    },
  })
}
