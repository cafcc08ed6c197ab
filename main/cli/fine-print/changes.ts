export const CHANGES: Record<string, string> = {
  run: `Before the first job, Slipway checks the agent, your git identity, the fetch and the token, so a bad set-up costs
nothing. To test what a fine-grained or an app's token may do, it asks for a pull request that GitHub must refuse, so
nothing is made. With --publish it tests any token on an issue with no title.

The id or the line of a backlog item that already has a change resumes it. Slipway reads no tracker: given a ticket
alone, the agent reads it with its own tools, or asks you.

The type is yours if you give one, and otherwise the intake job's. --trust does not cover Acceptance commands; one that
is in slipway.verify needs no yes. "slipway plan --help" says more of --issue, and "slipway rounds --help" of --rounds.`,

  continue: `To continue past a job's question with no answer runs that job again, unless a crash kept the question from
being shown. A job whose worker was killed runs again too, even if it had written its answer. After a crash while a new
base or someone's commits were coming in, the files that those change are put back, and a note names the snapshot that
has any edits to them.

A deep review's must-fix that verification could not settle waits for --confirm or --dismiss. An edit, an undo, a reset
or --no-deep does not get past it while its lines are in the code. The pull request's body lists none of a deep review's
findings; "slipway reviews post" sends them.

A plan review that has stopped takes --answer or --regardless, and --review-again if every finding had a false quote. A
finding that comes back in other words counts as new. A later edit to the plan's words voids its pass.

--budget begins a new run of a goal, in which the counts of consults and of risky slices' deep reviews start again.

--repair of a local merge never starts unasked, and --decline calls it off. If there is a remote, push your default
branch first, since the repair pushes the change's branch with those commits in it.

After --unstack, a branch that had shipped keeps the other change's commits, and one that undoes them. Merge it by squash
if that change may yet come back: after a merge commit, git counts its commits as merged.`,

  proceed: `Given a sentence, it takes up a draft only if an agent shows, with quotes from both, that they ask for the same
thing. In doubt it makes a new change.`,

  switch: `The choice is kept as fab-kit's .fab-status.yaml in your checkout, which Slipway has git ignore.`,

  adopt: `The work keeps its commits, branch and pull request. An agent writes an intake from the diff, and none of the
branch's code runs until you confirm that intake. That lets the code run as you, so Slipway names any other authors, and
asks again for their later commits. The work is judged by its diff alone, with no acceptance items.

No agent edits your code unless you give --repair, or choose a repair. You can commit fixes to your branch and continue.
Your checkout may stay on that branch: after a push, a note gives the merge that catches it up.

Only commits are adopted. A branch that has diverged from the remote's is refused, as is a pull request from someone
else's fork.`,

  clarify: `It runs no agent, and scores the intake again.`,

  rename: `Earlier jobs can then no longer be undone.`,

  comment: `Sent comments make one repair, and the review judges each. They are not posted to GitHub. Those that are still
drafts do not stop a merge.`,

  edit: `An edit of the intake does not rewrite the plan. The text as it was is kept under refs/slipway/edits/.

A plan needs a task and an acceptance item, each a line that starts with "- [ ]" or "- [x]". Only a review ticks an
acceptance item.`,

  'hold-plan': `You are asked again if the plan changes.`,

  undo: `Its files, ticks, reviews and answers go back. Spending, your approvals and anything pushed stay. "slipway redo"
takes the undo back, until another job has run. After ship, the difference is pushed as a new commit, which also takes
back other people's commits since that job.`,

  reset: `It runs nothing, and repairs count from zero. Delete plan.md to get a new plan.`,

  skip: `Use --only on apply for code that you wrote. A change whose review is skipped ships only with --unreviewed. Its
pull request says so, and Slipway does not merge it.`,

  attach: `Whatever changes while you have taken over is reviewed. Edits in a reviewer's stripped copy are not kept.`,

  stop: `Whatever has not ended after 3 seconds is killed. The worker's edits stay.`,

  workers: `A usage limit pauses its provider in every repository, until the reset or for 30 minutes. So does a command
agent that gives no answer, and whose last lines say until when a usage limit lasts. A worker whose end nobody saw is
restarted once. If the terminal host dies, the minutes of its jobs are not counted. The machine is kept awake while work
runs.`,

  dev: `The server runs the change's code, reviewed or not. Have git ignore its logs and caches, or they void the review.
If it ran while the change was stopped, any edit of git's hooks or the push address in that time needs your yes at ship,
even your own. Through an SSH tunnel, forward its port too.`,

  archive: `The worktree is removed, unless you made it. Its uncommitted work is kept in refs/slipway/archive/NAME, and your
ignored files, up to 50 MB each, beside its job folders. Slipway tells those from setup's by their dates, so it misses
one that you saved while setup ran. It deletes no branch or snapshot, and closes no pull request. To drop the work for
good, delete those refs with git.

You are asked first if something is running, a merge is under way, or there are ignored files of your own. Even --force
leaves a locked worktree, or one with unsaved work in a submodule. If it is cut short, run it again.

Its backlog item is ticked. A change that is only in your checkout moves to fab/changes/archive/, and that move is yours
to commit.`,

  abandon: `"slipway archive --help" says what is kept.`,

  restore: `Submodules are checked out only if setup does that. A merge that was under way has its files, but git has
forgotten it.`,

  settings: `A save keeps your comments, and a copy of the old file in settings-copies/ under SLIPWAY_HOME. In a trusted
repository, a command that you save through Slipway is trusted too. fab-kit's other keys are ignored. A rule that cannot
be read leaves its default in force.`,

  init: `It proposes the files of fab/project, the memory's index and lines for .gitignore. An agent drafts the prose, and
code checks only that each of its claims cites a file.`,
}
