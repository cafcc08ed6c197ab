// The formats of the files that people write for Slipway, and of its reports.
export const FILES: Record<string, string> = {
  backlog: `An item looks like this. The ticket, (BUG) and the date are optional, and indented lines continue the text.

  - [ ] [k3x9] [ABC-123] (BUG) 2026-01-31: Uploads fail on a slow line`,

  batch: `A line may have a bullet. Ticked items and headings are left out. It exits 1 if any change failed, else 3 if any
needs you.`,

  memory: `A topic is docs/memory/DOMAIN/TOPIC.md, or one folder deeper. Its frontmatter has a one-line "description" of
at most 500 characters. Links to other topics start with "/". A topic states the present, and keeps no changelog.

Each folder's index.md comes from those descriptions, and text around its table is kept. Its log.md comes from the
commits whose subject has a change's name or id. An entry is never rewritten, so you can edit one. Delete a log to have
it made again; the entries of a log.seed.md beside it are copied in.`,

  'memory index': `--check fails on unclosed frontmatter, conflict markers or a broken description. It only warns of dead
links, a topic over 400 lines or 15 KiB, and a folder of over 12 topics.

  Tier 0, exit 0  indexes and logs are current
  Tier 1, exit 1  one is out of date
  Tier 2, exit 3  an index's table has text of your own; move it out

An index or a log that is not UTF-8 is left alone, and it exits 3.`,

  rules: `In a ruleset, a rule's heading is of level 3 or deeper: digits, at most one small letter, a dot and a title. The
rule ends at the next heading. The reviewer gets all the text, and Slipway reads four labels, each written as **Label:**

  Severity  CRITICAL or ERROR (must-fix), WARNING or WARN (should-fix, the
            default), NITPICK or NIT. A finding is at least this severe
  Globs     the files that it is about; with none, all
  Sweep     patterns to search the added lines for; each hit must be answered
  Tags      themes that split rules among requests; "security" meets every file

A pattern is a JavaScript regular expression with no flags. One that is invalid, or has an empty alternative as "|| 0"
does, is searched for as text. A table row is a sweep too, if its first cell has a pattern in backticks and its second
names rules. An import is refused if it has no rule, or repeats a code. Importing again replaces the document, and your
edits of severities with it.

A global ruleset applies everywhere. A tech or project one applies where it was imported, or after "rules use". If rules
share a code, project wins over tech, and tech over global. Within a tier both stand, as RULESET/CODE.`,

  'reviews report': `A report is a draft until the review has finished and every finding is decided.

json has "version" 1, within which fields may be added. "limits" lists what was not examined. A finding's "outcome" is
confirmed, dismissed, undecided or killed. Its "comment" is the one in force, "originalComment" the reviewer's, and
"reason" a dismissal's.

sarif is SARIF 2.1.0. The severities are error, warning and note. An undecided finding's message begins "Draft", and an
undecided open question is of the kind "review". A dismissal is an external suppression, and a linked repository a run
of its own. Removed code is placed at the line beside it, with a MERGEBASE location. A finding that is no result, such as
a killed one, is in properties.otherFindings, and one with no rule has "no-rule". An unfinished review has no results,
and executionSuccessful is false. The fingerprint "slipwayFinding/v1" holds when lines move, but not when its line is
edited, its file is renamed, or the same text is added above.

sarif-github is for GitHub code scanning, which ignores suppressions and takes every path for its own repository's. So it
has no result for a dismissal or a linked repository, and it adds primaryLocationLineHash. Upload it against the reviewed
commit.`,

  'plan check': `Slipway reads docks' v3 to v5, and writes v3. A plan opens with this line:

  <!-- plan-contract: v3 -->

Its sections are Goal, Research, Steps, Acceptance, Do not touch, Open questions, Review (v3 only) and Verification Results.
A v3 plan has no em dash, "---" line or absolute path. docks' own v3 tool may refuse a command with a pipe or an absolute
path, and the hidden line in Slipway's records.

  Mode            plan-and-implement or plan-only; if unclear, plan-only
  Id              lowercase letters, digits and underscores; in prose, step:ID
  Files           paths from the root, with commas between; the reviewer is told
                  of changed files that no step names
  Depends         earlier steps, by # or Id
  Effect          local, probe, production_access, publish, push, release or
                  deploy
  Status          planned, in-flight, done, blocked or skipped
  Command         the whole cell is run; write a pipe as \\|
  Expected        "Exit 0", "Passes" and the like are judged by the exit code,
                  and other prose by the reviewer
  Do not touch    paths or globs, each with an optional reason; other prose, and
                  a path in a step's Files, is left to the reviewer.
                  docs/plans/finished/ is always protected
  Open questions  a blocked plan starts this with "Blocked:" and the reason`,

  'plan list': `A plan can start if it is planned, "plan check" calls it usable, and its dependencies are finished. An
optional docs/PLAN-QUEUE.md gives those and the order. It starts and forbids nothing.

  | Stage | Plan | Depends on | Why                    |
  | ----: | ---- | ---------- | ---------------------- |
  |     1 | #12  | -          | The others need it     |
  |     2 | #15  | #12        | It uses the new export |`,
}
