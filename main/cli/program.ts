// Only describes the commands. Each one loads its own code, so that `--help` starts as fast as Node does.
import { Command } from 'commander'
import { existsSync } from 'node:fs'
import { UsageError } from '../../contract/errors'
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
import { finePrint } from './fine-print'

export const program = new Command('slipway')
  .description('Takes a sentence to a reviewed pull request: intake, apply, review, hydrate, ship, review-pr.')
  .version(version)
  .option('--repo <path>', 'the repository (default: the current folder)')
  .option('--json', 'print one JSON value on stdout; progress stays on stderr')
  .option('--trust', 'trust the repository, and the commands in its settings as they now stand')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride()
  .addHelpText(
    'after',
    `
Examples:
  slipway demo                              a scripted change, with no agent or account
  slipway init                              set up your own repository
  slipway run "Retry failed uploads"        a real change, to a draft pull request
  slipway continue k3x9 --until review-pr   resume one, by any part of its name

Exit codes: 0 done, 1 failed, 2 usage, 3 needs a person.
Settings are in fab/project/config.yaml. "slipway doctor" checks them.`,
  )
  .addHelpText('afterAll', finePrint)

action(program.argument('[path]', 'open this repository in the desktop app'), async () => {
  const [path] = program.args
  if (!path || existsSync(path)) return (await import('./window')).openWindow
  const commands = program.commands.map((command) => command.name())
  throw new UsageError((await import('./mistyped')).noSuchCommand(path, commands))
})

// In the order of `--help`.
program.commandsGroup('Setting up:')
addAppCommands(program)
addSettingsCommands(program)
addRecentCommands(program)

program.commandsGroup('Beginning:')
addStartCommands(program)
addBeginCommands(program)
addAdoptCommands(program)

program.commandsGroup('Reading and steering:')
addListCommands(program)
addContinueCommand(program)
addDiffCommands(program)
addPageCommands(program)
addSteeringCommands(program)
addMemoryCommands(program)

program.commandsGroup('Finishing:')
addQueueCommands(program)
addArchiveCommands(program)

program.commandsGroup('Workers:')
addWorkerCommands(program)

program.commandsGroup('Reviews:')
addReviewCommand(program)
addReviewsCommands(program)
addRulesCommands(program)
addLinksCommands(program)
addInsightsCommand(program)
addEvalCommands(program)

program.commandsGroup('Large goals, and plans on issues:')
addRoundsCommands(program)
addVetoCommand(program)
addPlanCommands(program)

program.commandsGroup('Help:').helpCommand('help [command]', "show a command's arguments and flags")

// Last, since commands inherit it. A mistyped command then reaches the root's action, which can say so.
program.allowExcessArguments()
// With their arguments, the names would leave no room on a line for what each does.
program.configureHelp({ subcommandTerm: (command) => command.name() })
