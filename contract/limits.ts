const MEGABYTE = 1024 * 1024

/** Input past these is refused with a message. */
const REFUSED = {
  /** A sentence, an answer, a note, a description or a list of changes. */
  textChars: 100_000,
  batchChanges: 100,
  /** An intake, a plan, or a status, settings or memory file. */
  documentBytes: 2 * MEGABYTE,
  yamlTokens: 100_000,
  yamlDepth: 100,
  /** A document that is saved in Slipway. */
  editChars: 200_000,
  answerBytes: 5 * MEGABYTE,
  deletionCandidates: 50,
  requestBytes: MEGABYTE,
  /** One event of an agent's CLI, and all of a job's. Of a pane's journal, what lies past them is left out. */
  eventBytes: 20 * MEGABYTE,
  eventLogBytes: 200 * MEGABYTE,
  diffBytes: 20 * MEGABYTE,
  diffLines: 100_000,
  /** A file whose text a review or a comment reads. */
  reviewedFileBytes: 200 * MEGABYTE,
  /** All of a linked repository's scripts. */
  tracedBytes: 50 * MEGABYTE,
  searchChars: 500,
  /** Also the reason for a dismissal. */
  commentChars: 10_000,
  draftComments: 200,
  leastWindowTokens: 32_000,
  rulesetChars: 300_000,
  rulesetNameChars: 80,
  rulesetRules: 1000,
  rulesetPatterns: 2000,
  patternChars: 500,
  /** What the braces of one glob expand to. */
  globForms: 50,
  /** A plan on an issue. */
  planChars: 65_536,
  pullTemplateChars: 30_000,
  roundsBudget: 500,
  pendingSteering: 100,
  /** A handoff that is taken up from the checkout. */
  handoffBytes: 32 * 1024,
  slices: 100,
  sliceTitleChars: 300,
  sliceCommandChars: 2000,
} as const

/** Past these, the rest is left out or handled another way. */
const TRIMMED = {
  logBytes: 20 * MEGABYTE,
  scrollbackLines: 2000,
  shownLineChars: 5000,
  keptIgnoredBytes: 50 * MEGABYTE,
  /** A script whose exports are traced. */
  parsedScriptChars: 1_000_000,
  recentRepositories: 12,
  /** Decisions on findings that can be undone. */
  undoSteps: 200,
  sweepHitsPerRule: 500,
  sweepPatternMs: 2000,
  sweepMs: 20_000,
  reproducers: 10,
  reproducerChars: 4000,
  /** The problems in one correction, and the questions in one request of a deep review. */
  corrections: 1000,
  askedUncertainties: 1000,
  checkLogBytes: 200 * 1024,
  checksPerRepair: 10,
  postedComments: 100,
  pullBodyChars: 65_536,
  /** Open plans, and as many closed ones. */
  listedIssues: 1000,
  /** An issue as agents get it, with its latest commenters. */
  issueTextChars: 100_000,
  issueCommenters: 50,
} as const

export const LIMITS = { ...REFUSED, ...TRIMMED } as const

export const inMegabytes = (bytes: number): string => `${bytes / MEGABYTE} MB`
