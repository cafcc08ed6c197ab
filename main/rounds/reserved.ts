// What only a person may decide, whatever an agent says of it.
import type { OpenDecision } from '../../contract/round'

/** Any of these phrases, from the start of a word that is no part of a path or a longer name. */
const anyOf = (...phrases: string[]): RegExp => new RegExp(String.raw`(?<![\w/.-])(?:${phrases.join('|')})`, 'i')

const DELETE = '(?:delet(?:e|ing)|remov(?:e|ing)|eras(?:e|ing)|wip(?:e|ing)|purg(?:e|ing)|drop(?:ping)?)'
const MAKE = '(?:cut(?:ting)?|tag(?:ging)?|ship(?:ping)?|mak(?:e|ing)|creat(?:e|ing))'
const RELEASE = 'releas(?:e|ing)'
const DATA = '(?:data|databases?|backups?|buckets?|(?:user|customer|production) (?:records|rows|accounts))'
const FEW_WORDS = String.raw`(?: [\w'/-]{1,60}){0,3}?`
/** A push, and what stands between that word and a flag of the same command. */
const PUSH_WITH = String.raw`push\b[^.\n]{0,60}`

// Each of these rules out a harmless meaning of the word beside it.
const NOT_A_BRANCH_OF_CODE = '(?<! (?:else|if|dead|unreachable|error|fallback|default-case))'
const NOT_MADE_UP = '(?<! (?:test|mock|sample|fixture|temporary))'
const NOT_A_KIND_OF_CODE = String.raw`(?![\w-]| (?:attribute|field|propert|class|type|layer|module|call|import))`
const NOT_A_MESSAGE = String.raw`(?!${FEW_WORDS} (?:event|message|topic|update)s?\b)`
const EDITABLE = '(?:script|config|workflow|job|step|function|method|command|button|test|note|date|flag|build|handler)'
/** Neither a name in the code, as in `publish()`, nor a thing that is edited like any other, as "the deploy script" is. */
const AS_AN_ACT = String.raw`(?![\w(/-]|\.\w| ${EDITABLE}s?\b)`

const IRREVERSIBLE_ACTS = {
  'A force-push': anyOf('force[- ]?push', String.raw`${PUSH_WITH} (?:--force|-f\b|with force)`),
  'Rewriting history': anyOf(`rewrit(?:e|ing)${FEW_WORDS} (?:git|commit|pushed|published|branch's) history`),
  'Deleting a branch': anyOf(
    String.raw`${DELETE}${FEW_WORDS}${NOT_A_BRANCH_OF_CODE} branch(?:es)?\b`,
    String.raw`branch (?:-d|--delete)\b`,
    `${PUSH_WITH} --delete`,
  ),
  'Deleting data': anyOf(
    `${DELETE}${FEW_WORDS}${NOT_MADE_UP} ${DATA}${NOT_A_KIND_OF_CODE}`,
    String.raw`(?:drop(?:ping)?|truncat(?:e|ing))${FEW_WORDS} tables?\b`,
  ),
  Publishing: anyOf(`publish(?:ing)?${AS_AN_ACT}${NOT_A_MESSAGE}`),
  Releasing: anyOf(
    String.raw`${RELEASE} v?\d`,
    String.raw`${RELEASE} (?:it |this )?(?:to|now|today)\b`,
    String.raw`${RELEASE} (?:(?:a|the|this|new) ){0,2}(?:version|package|app|library)\b`,
    `${MAKE}${FEW_WORDS} release${AS_AN_ACT}`,
    String.raw`(?:I|we) release\?`,
  ),
  Deploying: anyOf(`(?:re)?deploy(?:ing)?${AS_AN_ACT}`),
}

/** Models write curly quotation marks as often as straight ones. */
export const withStraightQuotes = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"')

/** Why this text is a person's to decide. It knows plain English only, so an agent's own word still counts. */
export function irreversibleIn(text: string): string | null {
  const plain = withStraightQuotes(text)
    .replace(/[`"*]/g, '')
    .replace(/[^\S\n]+/g, ' ')
  const [act] = Object.entries(IRREVERSIBLE_ACTS).find(([, pattern]) => pattern.test(plain)) ?? []
  return act ? `${act} cannot be undone, so only you can decide on it.` : null
}

/** Why no consult may settle a decision. Null if one may. */
export const reservedBecause = ({
  question,
  options = [],
  reserved,
}: Pick<OpenDecision, 'question'> & Partial<OpenDecision>): string | null =>
  reserved ?? irreversibleIn([question, ...options].join('\n'))
