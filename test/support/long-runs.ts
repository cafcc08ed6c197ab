// A program that gives parsers very long input. It names each case before it begins, since a cap may kill it.
import { readFileSync } from 'node:fs'
import { faultOf, PARSERS } from './parsers'

const [folder, casesFile] = process.argv.slice(2)

for (const { name, piece, at, chars } of JSON.parse(readFileSync(casesFile, 'utf8'))) {
  const parser = PARSERS[name]
  const [sample] = parser.samples
  const run = piece.repeat(Math.max(Math.min(chars, parser.most - sample.length - 1), 0) / piece.length)
  console.log(JSON.stringify({ name, piece, at }))
  const fault = faultOf(parser, `${sample.slice(0, at)}${run}!${sample.slice(at)}`, folder)
  if (fault) throw new Error(fault)
}
