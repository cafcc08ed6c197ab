// Every parser that Slipway wrote, each behind one function from a text to a value. A new parser gets a row here.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { issueNumberIn, repositoryIn } from '../../contract/issue-name'
import { LIMITS } from '../../contract/limits'
import { readList } from '../../contract/list'
import { addToIndex, removeFromIndex } from '../../main/archive/lists'
import { backlogEntries } from '../../main/begin/backlog'
import { doubtsIn } from '../../main/begin/doubts'
import { draftText, isThin } from '../../main/begin/proceed'
import { readRequest } from '../../main/begin/request'
import { scoreIntake } from '../../main/changes/confidence'
import { withoutDeletionSection } from '../../main/changes/deletion-section'
import { editProblems } from '../../main/changes/documents'
import { lastLoggedScore } from '../../main/changes/history'
import { guessType, inferType } from '../../main/changes/infer-type'
import { affectedMemory, intakeQuestions, intakeTitle } from '../../main/changes/intake'
import { slugFor } from '../../main/changes/names'
import { changesIn, parsePlan } from '../../main/changes/plan'
import { readStatus } from '../../main/changes/status'
import { parseLinked } from '../../main/cli/links'
import { parseAddress } from '../../main/git/address'
import { adviceOn } from '../../main/git/advice'
import { changedLinesIn } from '../../main/git/numstat'
import { sshAdvice } from '../../main/git/ssh'
import { failureDigest } from '../../main/github/check-log'
import { closesIssue } from '../../main/github/closing'
import { parseGitHubRemote } from '../../main/github/connection'
import { hasMeta } from '../../main/github/evidence'
import { asText } from '../../main/github/markdown'
import { parsePullName } from '../../main/github/named-pull'
import { withoutType } from '../../main/github/pull-title'
import { fillTemplate } from '../../main/github/template'
import { decodeMessage, encodeMessage } from '../../main/workers/host/runner-protocol'
import { concernAbout } from '../../main/host/watch'
import { settledText } from '../../main/memory/conflicts'
import { rowsIn } from '../../main/memory/index-table'
import { deletionCandidates, deprecatedRequirements, intentionsOf, topicsNamedBy } from '../../main/memory/intentions'
import { changesNamedIn } from '../../main/memory/known-changes'
import { entriesOf, parseLog } from '../../main/memory/log-text'
import { frontmatterOf, linesOf, linksIn, proseOf, titleOf, withoutCitations } from '../../main/memory/markdown'
import { sectionsOf } from '../../main/memory/topic-rules'
import { hunksIn } from '../../main/overlaps/lines'
import { hasExtraMarkers } from '../../main/pipeline/base-merge'
import { checkBody } from '../../main/plans/body/check'
import { parseBody } from '../../main/plans/body/parse'
import { bodyTerms } from '../../main/plans/body/terms'
import { outcomeOf } from '../../main/plans/enforce/expected'
import { matcherOf } from '../../main/plans/enforce/path-patterns'
import { protectedPatterns } from '../../main/plans/enforce/protected'
import { plainForm } from '../../main/plans/mirror/merge'
import { defused } from '../../main/plans/outgoing/defuse'
import { inert } from '../../main/plans/outgoing/inert'
import { parseQueue } from '../../main/plans/queue-file'
import { claimsIn } from '../../main/plans/records/claims'
import { tieIn } from '../../main/plans/records/tie'
import { visibleText } from '../../main/plans/start/issue-text'
import { withoutSkipTags } from '../../main/privacy/hider'
import { withoutLeaks } from '../../main/privacy/leaks'
import { keysAmong, secretsInFiles } from '../../main/privacy/secrets'
import { runsOnPulls } from '../../main/pulls/pull-ci'
import { findingsIn } from '../../main/review/deep/answers'
import { marksIn } from '../../main/review/deliver/compose'
import { useOf } from '../../main/review/linked/consumers'
import { exportsOf } from '../../main/review/linked/exports'
import { parseScript } from '../../main/review/linked/syntax'
import { prose } from '../../main/review/reports/blocks'
import { wordsOf } from '../../main/review/reproduction'
import { appliesTo } from '../../main/review/rules/applies'
import { readDocument } from '../../main/review/rules/parse'
import { weighAdvice } from '../../main/rounds/advice'
import { tickedIn } from '../../main/rounds/handoff/backlog-file'
import { parseHandoff } from '../../main/rounds/handoff/read'
import { IDENTITIES } from '../../main/rounds/judge/range'
import { tasksIn } from '../../main/rounds/plan-text'
import { irreversibleIn } from '../../main/rounds/reserved'
import { detectCommands } from '../../main/settings/detect'
import { withValues } from '../../main/settings/edit-yaml'
import { parseQualityKnobs, parseReviewKnobs } from '../../main/settings/knobs'
import { checkSettingsText } from '../../main/settings/settings'
import { readText } from '../../main/store/files'
import { jsonIn, readTurn } from '../../main/workers/agents/adapter'
import { fillCommand, limitIn } from '../../main/workers/agents/command'
import { resetTimeIn } from '../../main/workers/agents/reset-time'
import { withoutCredentials } from '../../main/system/credentials'
import { isNotInstalled, programOf } from '../../main/system/missing-program'
import { claudeLines } from '../../main/workers/journals/claude'
import { codexLines } from '../../main/workers/journals/codex'
import { geminiLines } from '../../main/workers/journals/gemini'
import { Tally, Told } from '../../main/workers/journals/journal'
import { JOURNALS } from '../../main/workers/journals/journals'
import { toldByRows } from '../../main/workers/journals/opencode'
import { ADAPTERS } from '../../main/workers/routing'
import { STREAM_FORMATS } from '../../main/workers/streams/formats'
import { eventsIn, narrateWords } from '../../main/workers/streams/stream'
import * as SAMPLES from './parser-samples'

const NOW = Date.UTC(2026, 2, 4)
const SCREEN_CHARS = 20_000
const NOT_TEXT = /is not UTF-8 text/
const REPOSITORY = 'acme/widgets'

function saved(folder, name, text) {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
  return path
}

const all =
  (...readers) =>
  (text) =>
    readers.map((read) => read(text))

/** `refusal` is what an error must say. With none, the parser may not throw. `most` is the longest input it gets. */
const ofText = (samples, read, more = {}) => ({ samples: [samples].flat(), read, most: Infinity, ...more })

/** For what people save. It comes to the parser as it does in the product, through the disk. */
const ofFile = (sample, read, more) =>
  ofText(sample, (text, folder) => read(readText(saved(folder, 'file', text))), { isSaved: true, ...more })

const inFolder = (name, sample, read, more) =>
  ofText(sample, (text, folder) => (saved(folder, name, text), read(folder)), { isSaved: true, ...more })

export function followEvents(adapter, stream) {
  const format = STREAM_FORMATS[adapter.provider]
  return {
    told: eventsIn(format, stream).flatMap((event) => format.narrate(event, '/')),
    spent: eventsIn(format, stream).flatMap((event) => format.spent?.(event) ?? []),
    result: readTurn(adapter, stream, { exitCode: 0, cause: 'exit', output: '' }, { resume: null }),
  }
}

export const asLines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('')

function tallied(lines, text) {
  const tally = new Tally(lines, NOW)
  tally.add(text, 'file')
  return tally.told
}

const JOURNAL_READERS = {
  claude: (text) => tallied(claudeLines, text),
  codex: (text) => tallied(codexLines('/'), text),
  gemini: (text) => tallied(geminiLines(), text),
  opencode: (text) => toldByRows(text, '/'),
}

export const journalText = (provider, entries) => (provider === 'opencode' ? JSON.stringify(entries) : asLines(entries))

/** Throws unless a job's ending could store it, and give it back. */
export const readJournal = (provider, text) =>
  Told.nullable().parse(JSON.parse(JSON.stringify(JOURNAL_READERS[provider](text))))

const planIn = (text) => ({ ...parsePlan(text), markdown: null, changes: changesIn(parsePlan(text)) })

function symbolsIn(text) {
  const program = parseScript('a.ts', text)
  return program && [...exportsOf(program).own.keys()]
}

function editSettings(text) {
  checkSettingsText(text)
  return withValues(text, [{ path: ['slipway', 'verify'], value: ['make'] }])
}

function editArchiveIndex(text, folder) {
  const path = saved(folder, 'index.md', text)
  addToIndex(path, new Map([['260304-k3x9-retry', 'Retries']]), ['260101-ab12-greet'])
  removeFromIndex(path, '260202-cd34-old')
  return readText(path)
}

function secretsIn(text, folder) {
  const secrets = secretsInFiles([saved(folder, '.env', text)]) ?? []
  return [secrets, keysAmong(secrets, {})]
}

export const PARSERS = {
  sentence: ofText(
    '[k3x9] ENG-12 Fix the uploader, as in "docs/net.md"',
    all(slugFor, guessType, isThin, withoutType, irreversibleIn, (text) => readRequest(text, [])),
    { refusal: /backlog|ticket/i, most: LIMITS.textChars },
  ),
  'list of changes': ofFile(SAMPLES.LIST, readList),
  intake: ofFile(
    SAMPLES.INTAKE,
    all(intakeTitle, intakeQuestions, affectedMemory, scoreIntake, doubtsIn, draftText, (text) => inferType(text, [])),
  ),
  plan: ofFile(
    SAMPLES.PLAN,
    all(planIn, (text) => editProblems('plan', '', text)),
  ),
  "an intake's memory": inFolder('intake.md', SAMPLES.INTAKE, intentionsOf, { refusal: NOT_TEXT }),
  "a plan's memory": inFolder(
    'plan.md',
    SAMPLES.PLAN_WITH_MEMORY,
    all(topicsNamedBy, deprecatedRequirements, deletionCandidates),
    { refusal: NOT_TEXT },
  ),
  'deletion section': ofText(`${SAMPLES.PLAN}\n## Deletion Candidates\n\n- \`a.js\`\n`, withoutDeletionSection),
  status: inFolder('.status.yaml', SAMPLES.STATUS, readStatus, { refusal: /\.status\.yaml cannot be read/ }),
  history: inFolder('.history.jsonl', SAMPLES.HISTORY, lastLoggedScore),
  backlog: inFolder('fab/backlog.md', SAMPLES.BACKLOG, backlogEntries),
  "a goal's backlog": ofText(SAMPLES.BACKLOG, (text) => tickedIn(Buffer.from(text)), { isSaved: true }),
  'archive index': ofText(SAMPLES.ARCHIVE_INDEX, editArchiveIndex, { refusal: NOT_TEXT }),
  'package manifest': inFolder('package.json', SAMPLES.MANIFEST, detectCommands),
  ...Object.fromEntries(
    Object.entries(SAMPLES.NAMED_MANIFESTS).map(([name, sample]) => [
      `name in ${name}`,
      ofText(sample, IDENTITIES.get(name)),
    ]),
  ),
  makefile: inFolder('Makefile', 'setup:\n\tnpm ci\ntest :: setup\n\tnpm test\n', detectCommands),
  'copied file': ofText(SAMPLES.ENVIRONMENT, secretsIn),
  settings: ofText(SAMPLES.SETTINGS, editSettings, { refusal: /config\.yaml cannot be read|^(it|its|the) / }),
  'review knobs': ofFile(SAMPLES.KNOBS, all(parseReviewKnobs, parseQualityKnobs)),
  'memory topic': ofFile(
    SAMPLES.TOPIC,
    all(frontmatterOf, titleOf, sectionsOf, (text) =>
      proseOf(text).map(({ text }) => [linksIn(text), withoutCitations(text)]),
    ),
  ),
  'changes in a topic': ofText('It waits longer (k3x9), as in 260304-k3x9-retry — k3x9', (text) =>
    changesNamedIn(text, new Map([['k3x9', {}]])),
  ),
  'memory index': ofFile(SAMPLES.INDEX, (text) => [
    rowsIn(linesOf(text)),
    linesOf(settledText('index.md', text) ?? ''),
  ]),
  'memory log': ofFile(SAMPLES.LOG, (text) => [
    entriesOf(parseLog(linesOf(text))),
    linesOf(settledText('log.md', text) ?? ''),
  ]),
  ruleset: ofText(SAMPLES.RULESET, readDocument, { isSaved: true, refusal: /document|line \d/i }),
  "a rule's glob": ofText(
    '**/*a*.{ts,js}',
    (glob) => ['src/a.ts', 'a'.repeat(250), 'a/'.repeat(200)].map((path) => appliesTo({ globs: [glob] }, path)),
    { most: LIMITS.patternChars },
  ),
  'plan body': ofText(SAMPLES.PLAN_BODY, all(checkBody, parseBody, bodyTerms), {
    ...{ isSaved: true, refusal: /plan/i, most: LIMITS.planChars },
  }),
  'plan body, for a merge': ofText(SAMPLES.PLAN_BODY, plainForm, { refusal: /plan/i }),
  'plan body, on its way out': ofText(
    `${SAMPLES.PLAN_BODY}\nAsk @octocat. Closes #12\n`,
    (text) => defused(text, null),
    {
      most: LIMITS.planChars,
    },
  ),
  'do not touch': ofText(SAMPLES.DO_NOT_TOUCH, protectedPatterns, { most: LIMITS.planChars }),
  'expected result': ofText(['It should exit with code 0 or 2.', 'All tests pass'], (text) => outcomeOf(text, 0), {
    most: LIMITS.planChars,
  }),
  'review record': ofText(
    SAMPLES.RECORD,
    all(tieIn, marksIn, (text) => claimsIn(text, true)),
    { isSaved: true },
  ),
  'plan queue': ofFile(SAMPLES.QUEUE, (text) => parseQueue(text, REPOSITORY), { refusal: /^docs\/PLAN-QUEUE\.md/ }),
  'path pattern': ofText('src/**/*.{ts,js}', (text) => ['src/net/a.ts', 'README.md'].map(matcherOf(text)), {
    most: LIMITS.planChars,
  }),
  'issue text': ofText(SAMPLES.PULL_BODY, all(visibleText, inert)),
  handoff: ofFile(SAMPLES.HANDOFF, parseHandoff, { refusal: /nothing was started/, most: LIMITS.handoffBytes }),
  "a consult's decision": ofText('Keep the old name, and do not ignore the findings.', (decision) =>
    weighAdvice(
      { decision, confidence: 'high', reasoning: 'It is in use.', isReversible: true },
      { topic: 'findings' },
    ),
  ),
  slices: ofFile(SAMPLES.SLICES, tasksIn),
  'pull request body': ofText(
    SAMPLES.PULL_BODY,
    all(hasMeta, asText, prose, (text) => closesIssue(text, 12)),
  ),
  'pull request template': ofText(
    SAMPLES.PULL_BODY,
    (text) => fillTemplate(text, { summary: 'S', changes: 'C', testing: 'T' }),
    { most: LIMITS.pullTemplateChars },
  ),
  'check log': ofText(SAMPLES.CHECK_LOG, all(failureDigest, withoutLeaks, withoutSkipTags)),
  workflow: ofFile(SAMPLES.WORKFLOW, runsOnPulls),
  symbols: ofFile(
    SAMPLES.SCRIPT,
    all(symbolsIn, (text) => useOf('a.ts', text, 'widgets')),
  ),
  'patch of an overlap': ofText(SAMPLES.PATCH, hunksIn),
  'conflict markers': ofText(SAMPLES.CONFLICT, (text) => [hasExtraMarkers(text, []), hasExtraMarkers(text, [text])], {
    isSaved: true,
  }),
  "git's counts of lines": ofText('3\t1\ta.js\0-\t-\t\0old.png\0new.png\0', (text) => [...changedLinesIn(text)], {
    most: 4000,
  }),
  'address in a message': ofText("fatal: unable to access 'https://me:word@example.invalid/a.git/'", (text) =>
    withoutCredentials(text, {}),
  ),
  "git's complaint": ofText(
    "fatal: Unable to create '/a/.git/index.lock': File exists.\ngit@github.com: Permission denied (publickey).",
    all(adviceOn, (text) => sshAdvice(text, 'origin')),
    { most: 4000 },
  ),
  remote: ofText(
    SAMPLES.REMOTES,
    all(parseAddress, (text) => parseGitHubRemote(text, {})),
  ),
  'name of an issue': ofText(
    ['https://github.com/acme/widgets/issues/12#top', '#12'],
    all(repositoryIn, (text) => issueNumberIn(text, REPOSITORY)),
    { refusal: /acme\/widgets/ },
  ),
  'name of a pull request': ofText(['https://github.com/acme/widgets/pull/12/files', '#12'], parsePullName),
  'branch of a link': ofText(['core:topic', 'core:main..fix/v1.2', 'core:main...topic'], parseLinked, {
    refusal: /names no branch of a link/,
  }),
  command: ofText(
    './agent -m {model} --effort={effort} "a b" && rm -rf build',
    all(
      programOf,
      wordsOf,
      (text) => fillCommand(text, { model: 'm' }),
      (text) => isNotInstalled(text, 'not found'),
    ),
    { most: LIMITS.textChars },
  ),
  'limit message': ofText(
    SAMPLES.LIMIT_MESSAGES,
    all(limitIn, (text) => resetTimeIn(text, NOW)),
  ),
  screen: ofText('Do you trust this folder?\nPassword: ', (screen) =>
    concernAbout({ screen, quietMs: 5000, kind: 'pane', stallMinutes: 1 }),
  ),
  "runner's message": ofText(encodeMessage('n', { exitCode: 0 }).slice(7, -1), (text) => decodeMessage('n', text)),
  answer: ofText('Here:\n```json\n{"findings":[{"path":"a"}]}\n```', all(jsonIn, narrateWords, findingsIn)),
  ...Object.fromEntries(
    ADAPTERS.map((adapter) => [
      `${adapter.provider} events`,
      ofText(asLines(SAMPLES.EVENTS[adapter.provider]), (text) => followEvents(adapter, text)),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(SAMPLES.JOURNAL_ENTRIES).map(([provider, entries]) => [
      `${provider} journal`,
      ofText(journalText(provider, entries), (text) => readJournal(provider, text)),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(SAMPLES.HALTED_SCREENS).map(([provider, screen]) => [
      `${provider} screen`,
      ofText(screen, JOURNALS[provider].haltOn, { most: SCREEN_CHARS }),
    ]),
  ),
}

/** What the grammars are made of, and what trips a careless one. */
export const PIECES = [
  ...' \t\n\r\0\u2028\u00A0\uFEFF`~*_-#|\\/.,:;@&!?=+<>[](){}"\'a1é😀',
  ...[
    '\r\n',
    '\n\n',
    '```',
    '\n```\n',
    '<!--',
    '-->',
    '](',
    '[a](',
    '- ',
    '\n- ',
    '\n- [ ] ',
    '\n  ',
    '\n## ',
    '\n### 1. ',
  ],
  ...[
    '\n|',
    '| a ',
    '\\|',
    '\n---\n',
    '\n> ',
    '&a ',
    '*a ',
    '<<: ',
    'a: ',
    '\na: 1',
    '{a,b}',
    '**/',
    'a/',
    'a ',
    '1 ',
    '1.',
  ],
  ...['__proto__', 'constructor', 'null', '9'.repeat(30), '\uD800', '%', '$&', '\x1b[', 'http://'],
]

/** Null if the parser gave a value or refused by name. Otherwise what went wrong. */
export function faultOf({ read, refusal }, text, folder) {
  try {
    read(text, folder)
    return null
  } catch (error) {
    for (let cause = error; cause; cause = cause.cause)
      if ([TypeError, RangeError, SyntaxError, URIError].some((kind) => cause instanceof kind)) return cause.stack
    return refusal?.test(error.message) && !/call stack/.test(error.message) ? null : error.stack
  }
}
