export const ROUNDS: Record<string, string> = {
  rounds: `A worker is given no history, only the newest notes, so its packet stays within 1.5 times the first, but for a
very long slice or a correction. A round gains nothing if it answers no question and leaves the code as this slice has
had it before. An acceptance command that cannot start has the slices cut again.

If every fault is a failing command or reproducer, the fix is checked by running those again, with no reviewer. It does
get one if it edits existing tests or what a command runs, or changes over 100 lines, or over two files that no finding
names. Slipway does not follow what a script imports; the final review reads what this misses.

A deep review comes after 3 slices or 12 files, at a milestone, and when a public contract changes. One hard or risky
slice in each run gets its own. A consult never closes a finding. It also settles drift, where each review holds a rule
more strictly than the last, if a reviewer declares that.

A goal cannot be tracked on an issue, have its plan reviewed or change lanes. Until it is met, "skip apply", undo and line
comments are refused.

The handoff's archive also gets an entry when the goal is met or stops, but not at an error or Ctrl-C. In BACKLOG.md,
Slipway's part lies between its two HTML comments. If yours is uncommitted or a link, docs/handoffs/BACKLOG.md is used.
The files that ship lose secrets and your machine's paths.`,

  slices: `This starts no run. While the goal runs, it waits for the next round. A slice that has gone to its review cannot
be changed. At rest you can also edit the open tasks in plan.md, or remove them to end the goal early. A new one needs
this line, indented:

  - Acceptance command: \`npm test -- retry\``,

  veto: `The files and slices go back to how they were at the consult. Your own later edits go too, into a snapshot that
it names. Spent rounds stay spent, nothing is force-pushed, and redo cannot take a veto back.`,
}
