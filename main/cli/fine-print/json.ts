const each = (names: string[], text: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, text]))

/** What each command prints with `--json`, unless that is just a change. */
export const PRINTS: Record<string, string> = {
  '': '{ url }, which is null for the desktop app. "slipway show --help" describes a change.',
  show: `a change, as do the commands that make, run or steer one, and adds planReviews. A part that does not apply is null.

  name, id, title, type, issues, lane, active, adopted, archived, abandoned,
  running, stage, state, progress, confidence, branch, worktree, prs,
  compareUrl, needs, error, problem, waiting, notices, costUsd, tokens,
  waitsFor, stackedOn, overlaps
  tasks, acceptance  { done, total }
  unreviewed         why its review was skipped
  impact             { added, deleted, excluding, tests }
  pull, pullFailure  the last good reading of its pull request; why a later one
                     failed
  watch              { on, repairs: { used, limit }, repairing, untried, left }
  mergeConflicts     the files in which its local merge last conflicted
  planIssue          { number, url, mode, phase, blocked, linkedBranch }
  planReview         { rounds, verdict, isOverruled }
  rounds             { budget, spent, slices, advice, isMet }
  need               an object with a kind

A stopped plan review is a need of the kind "blocked", with planReview: { ending, review, canOverrule }. The ending is
decision, survived, unchanged, spent or unproven. A stopped goal has rounds: { reason, isBudgetSpent, decision,
canReviewAgain }. The reason is budget, idle or decision.`,
  ...each(['reset', 'skip', 'type', 'recover', 'edit', 'undo', 'redo'], 'the change, and adds outcome and snapshot.'),
  switch: 'the active change, or null.',
  clarify: 'the change, and adds doubts.',
  archive: 'the change, and adds moved, notes and backlog; with --finished, { archived, left, notes }.',
  ...each(['abandon', 'restore'], 'the change, and adds moved, notes and backlog.'),
  merge: 'the change, or for a local merge that conflicts, { needs, error, need, mergeConflicts }.',
  batch:
    'an array of changes, in which { sentence, error } stands for one that could not be made; with --dry-run, the sentences.',
  queue: '[{ kind, key, text, setAside, change }].',
  diff: '{ change, cycle, from, to, files }.',
  comment: '[{ id, path, side, line, quote, text, state, evidence }].',
  backlog: '[{ id, text, ticket, isBug, date, change }].',
  doctor: '{ ok, checks: [{ name, status, detail }] }. A status is ok, warning or failed.',
  workers: '{ workers, busy, most, queued, pauses, today }.',
  serve: '{ url }.',
  stop: '{ stopped }.',
  log: '{ transcript }.',
  dev: '{ state, url, command, ending, wrote }.',
  init: '{ files: [{ path, action, text }], notices, written, needs }. An action is create, append or keep.',
  settings: `[{ key, kind, value, origin, project, user, scopes }], or one of those for a key. With --rules it prints
[{ name, value, origin, about, problem }].`,
  recent: '[{ root, name, isMissing }].',
  'reviews show': 'the whole kept review; a finding, with its ruling; or with --killed, an array of those.',
  'memory index':
    '{ tier, changed, kept, warnings: [{ path, line, rule, blocking, message }] }, with the tier before any write.',
  'memory list': '[{ path, kind, title, description }].',
  'memory search': '[{ path, kind, title, description, lines }].',
  'memory read': '{ path, kind, title, description, text }.',
  'plan check': '{ file, ok, isUsable, faults: [{ line, message, isFatal }] }.',
  'plan list': '{ plans, notices }.',
  'plan show': '{ issue, text, body, faults, records, isPlanPassCurrent }.',
  slices: '{ change, slices, pending }.',
  review: `{ id, verdict, findings, discarded, coverage: { accounted, total }, acceptance, verify, snapshot, notes }.

With --deep it prints { id, state, origin, pins, reviewer, stages, spent, budget, notes, needs, error }. Once there is a
verdict it adds that, with findings (the verified ones), discarded, openQuestions, coverage, examined and verify. The
verdict is "fail" while a must-fix is open. A stopped review's state is interrupted, cancelled, failed or over-budget.`,
  'reviews list':
    '[{ id, depth, branch, into, state, verdict, findings, confirmed, dismissed, undecided, killed, problem }], and more.',
  'reviews sent': '[{ to, findings, at }].',
  'reviews delete': '{ deleted }.',
  'reviews rework': '{ change, branch, comments, findings, notes, digest } until it is sent, and then the change.',
  'reviews prompt': '{ doing, promptFile, answerFile, command, problems, isVerification }, or null.',
  ...each(
    ['reviews confirm', 'reviews dismiss', 'reviews comment', 'reviews undo'],
    '{ did, findings, rulings, lastStep }.',
  ),
  'reviews post': '{ pull, commit, body, comments, findings, notes, digest }, and delivery once posted.',
  'reviews report':
    'the JSON or SARIF report; for the other formats { name, format, draft, text }; and with --out, { path, format, draft }.',
  insights: '{ version, total, byModel, period, overTime, rules, models, unreadable }. A rate is { part, of, value }.',
  'rules list': '[{ name, tier, version, rules, enabled, inUse, removed }].',
  'rules export': '{ name, tier, version, document }.',
  'rules versions': '[{ version, at, change }].',
  'links list': '[{ name, path, packageName, branches, problem }].',
  'eval list': '{ scores, unfinished }.',
}
