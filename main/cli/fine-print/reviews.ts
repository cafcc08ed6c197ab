export const REVIEWS: Record<string, string> = {
  review: `A standard review takes the branch as this clone has it. It uses a ruleset only if you name one, and runs none
of its searches. A pull request, or a branch before trust, is checked out with no git filter, so Git LFS files are
pointers there. A finding with wrong line numbers is moved, if its quote is in the file just once. One about a binary, a
submodule or a file with no changed lines needs no quote.

A deep review fetches both branches. If yours and the remote's have diverged, name origin/NAME or refs/heads/NAME. To
work offline, name both as refs/heads/NAME. It exits 3 for an open must-fix or a spent budget. The same command resumes
it if the branch has not moved, but does not run verify again: if that failed for an outside reason, use --fresh. One
budget covers all resumes, by default slipway.budgets.change, and the total can pass it by one request. A review that is
killed after its verdict is over: read it with "slipway reviews show".

Verification gets no description, plan or git history, though that is no sandbox. The report's list of files read is
checked against the logs of Claude Code, Gemini CLI and OpenCode, and rests on the word of any other agent.

--profile may choose a later row than the model's own, which takes more, smaller requests:
  full-context  all rules, and as many files as fit
  chunked       up to 12 rules, and as many files as fit
  decomposed    up to 12 of the rules that apply to one file, and that file

--effort is low, medium, high (the default) or xhigh, and also minimal for Codex. The efforts max and ultra are refused,
since they put no bound on spending.

--preflight counts three bytes to a token. Files that the reviewer opens, and corrections, come on top. Slipway has no
price list: it uses usd_per_million_tokens, or what earlier reviews cost.

--manual shows a prompt file, an answer file and a command for each request, and goes on once the answer is saved. Give
verification a new conversation: Slipway cannot enforce that, nor the model or the budget.`,

  'reviews dismiss': `A dismissal is remembered: the same words about the same code arrive dismissed in later reviews. Other
words arrive undecided, since code cannot tell a rewording from a second fault. Reopening the finding forgets it.`,

  'reviews post': `It shows what will go, asks, and sends nothing twice. The review neither approves nor requests changes.
A finding outside the diff goes in its body, as do those past the first 100. So does one in a linked repository, without
its quote, which may be private. If GitHub refuses it, submit or discard your pending review there, or use --in-body.`,

  links: `Only you can make a link, since it hands a folder's code to a model. Nothing in the library runs, so verify sees
the version that you install. Only TypeScript and JavaScript are traced, and only imports by the package's name. An
export is not followed through the library's unchanged files. Slipway keeps no ref in the library, so a resume is refused
if git has collected the pinned commit. The pipeline's reviews take no links.

  slipway links add ../core
  slipway review new-prefs --deep --link core:new-prefs`,

  insights: `Days are in UTC. Remembered dismissals and deleted reviews are left out. A change counts for the model that
first wrote it. A figure with nothing to divide by is null.

  Cost per review  reported cost / reviews that reported one
  Survival         confirmed / (confirmed + dismissed)
  Invention        killed for a false quote / all findings
  Refutation       refuted / all findings of deep reviews
  Yield of a rule  confirmed / (confirmed + dismissed + killed)
  First pass       changes whose first review passed / reviewed changes
  Rework cycles    failed reviews before the first pass / passed changes`,

  eval: `A verified finding fits a defect if it is within two lines of its place and spans at most 15. They are paired one
to one. Recall is pairs over defects, and precision is pairs over verified findings. An open question is a miss. A
duplicate counts against precision, as does a true finding that the key lacks.

The key is model-labelled: a model wrote the defects and marked their places. It is part of the program, so an agent that
can read your whole disk could find it. Your own prompts, project files and verify do not apply.`,
}
