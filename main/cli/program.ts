// Only describes the commands. Each one loads its own code, so that `--help` starts as fast as Node does.
import { Command } from 'commander'
import { version } from '../../package.json'
import { addAdoptCommands } from './commands/adopt'
import { addAppCommands } from './commands/app'
import { addArchiveCommands } from './commands/archive'
import { addBeginCommands } from './commands/begin'
import { addContinueCommand } from './commands/continue'
import { addDiffCommands } from './commands/diff'
import { addEvalCommands } from './commands/eval'
import { addLinksCommands } from './commands/links'
import { addListCommands } from './commands/list'
import { addMemoryCommands } from './commands/memory'
import { addPageCommands } from './commands/page'
import { addPlanCommands } from './commands/plan'
import { addQueueCommands } from './commands/queue'
import { addRecentCommands } from './commands/recent'
import { addInsightsCommand } from './commands/reports'
import { addReviewCommand } from './commands/review'
import { addReviewsCommands } from './commands/reviews'
import { addRoundsCommands } from './commands/rounds'
import { addRulesCommands } from './commands/rules'
import { addSettingsCommands } from './commands/settings'
import { addStartCommands } from './commands/start'
import { addSteeringCommands } from './commands/steering'
import { addVetoCommand } from './commands/veto'
import { addWorkerCommands } from './commands/workers'
import { action } from './define'

export const program = new Command('slipway')
  .description('Takes a sentence to a reviewed pull request: intake, apply, review, hydrate, ship, review-pr.')
  .version(version)
  .option('--repo <path>', 'the repository (default: the current folder)')
  .option('--json', 'print one JSON value on stdout; progress stays on stderr')
  .option('--trust', 'trust the repository, and the commands in its settings as they now stand')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how the command is used.')
  .helpCommand(true)
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  slipway demo                              a scripted change, with no agent or account
  slipway run "Retry failed uploads"        a real one, to a draft pull request
  slipway continue k3x9 --until review-pr   resume one, by any part of its name

Exit codes: 0 done, 1 failed, 2 usage, 3 needs a person.
Settings are in fab/project/config.yaml. "slipway doctor" checks them.`,
  )

action(
  program.argument('[path]', 'open this repository in the desktop app'),
  async () => (await import('./window')).openWindow,
)

// In the order of `--help`.
addStartCommands(program)
addBeginCommands(program)
addContinueCommand(program)
addListCommands(program)
addRoundsCommands(program)
addVetoCommand(program)
addReviewCommand(program)
addReviewsCommands(program)
addInsightsCommand(program)
addRulesCommands(program)
addPlanCommands(program)
addLinksCommands(program)
addEvalCommands(program)
addAdoptCommands(program)
addQueueCommands(program)
addAppCommands(program)
addWorkerCommands(program)
addRecentCommands(program)
addSteeringCommands(program)
addPageCommands(program)
addDiffCommands(program)
addArchiveCommands(program)
addMemoryCommands(program)
addSettingsCommands(program)

// Last, since commands inherit it. A mistyped command then reaches the root's action, which can say so.
program.allowExcessArguments()
