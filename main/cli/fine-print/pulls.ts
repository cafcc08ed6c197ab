export const PULLS: Record<string, string> = {
  pr: `The ship stage opens the pull request, as a normal one where GitHub refuses drafts. Ship opens a new one if the
last was closed, and stops if that was merged. One that the branch already had keeps its title and text, as does a Meta
block that you have edited. From a PULL_REQUEST_TEMPLATE folder, ship takes the file named for the type, else "default",
else the only one.

--repair, like "continue --comments", starts the count of three repairs again, unless it only resumes a repair that was
cut off.`,

  watch: `It exits 0 once its pull requests are merged or closed, and 3 when one needs you. Polling uses conditional
requests, and pauses when GitHub says to, or when 5% of the rate limit is left. A change that stopped at ship, or that an
older Slipway finished, is only read until you name it here. Adopted work is repaired unasked only after "adopt --repair".

A check is left to you if it fails in the same way again, or its cause is not in the code. Slipway does not rerun a flaky
check, or look at whether the base fails too. A failure stops counting once a later run of its workflow replaces it, if
the token can read Actions. Only Actions' logs are fetched; of another check, the worker gets what it reported to GitHub.

Each reply opens with "Fixed —", "Deferred —" or "Skipped —". An outsider's comment needs your yes again if it is edited.
After ten runs of sorting comments Slipway asks you, in case a bot answers each reply.`,

  merge: `--anyway also covers unmet branch rules, and another base than the default branch. On a plan issue it cannot
overrule a required check.

--wait waits for the required checks, or for all if none is required or the token cannot see some. If the repository has
a CI file and no check shows after 12 polls, nothing is merged. Slipway cannot know of CI that has no such file until its
first check shows.

Slipway uses no merge queue or auto-merge, and does not delete the branch. It never repairs or merges a change that it
has not run in this clone.

To resolve a local conflict yourself, merge the branch with git, commit, and run this again to mark it as merged.`,

  plan: `"slipway run --issue" and "run --publish" track a change on an issue. Its plan goes in the issue's body,
or in a comment if the body has someone's words. Its label follows along:
plan:drafting, plan:planned, plan:ongoing or plan:blocked. A new owner has it reviewed again. A step that is done or
skipped stays so on the issue, even after an undo. Agents get comments only from people who have write access. While
GitHub is down, planning and reviews go on, and "slipway continue" catches up.

A step that is wrongly marked local waits for nobody. An approved step runs before the code review, with no GitHub token.
If you do a step yourself, decline it.

When a run ends early, ignored and copied files, protected paths and unapproved new files are not pushed. After a stop or
a signal the push has 20 seconds. Nothing is pushed by a process that is killed outright, or by a run that asks whose
edits a crash has left. The work goes to refs/slipway/unreviewed/ if there is a pull request, someone else has pushed, or
the branch was deleted. Another clone does not take that up by itself. Slipway deletes the ref once the linked branch has
that work; delete any other with "git push origin :REF".

Commits that someone else pushed need your yes. Slipway asks GitHub's activity log who that was, since a commit can bear
any name. Several linked branches, or an unlinked one with Slipway's name for it, block the plan.

With over 2 MB of copied files, no command's output is posted. An invisible U+2060 keeps posted output from mentioning
anyone, and comes along when you copy it.`,

  'plan show': `Each review is one comment, called a record. This command also names those that were ignored. Only the
owner's newest well-formed one counts, and not a pass that was edited, since anyone with write access can edit a
comment. Slipway cannot see a deleted record, so the one before it then counts.

  ### Code review round 2 - 2026-03-04

  Code-review: fixes-required

  - HIGH · Bug · src/csv.ts:14-16 - A quote ends the field. - Double each quote.

HIGH, MEDIUM and LOW stand for must-fix, should-fix and nice-to-have. A plan's record has "Plan-review:" with pass, repair
or blocked. Slipway ends each with a hidden line that ties it to what was reviewed. Under a v3 plan, a comment must be one
record and nothing else. Under v4 and v5 it may have prose and several verdicts, and the worst counts.`,
}
