import { type Command, Option } from 'commander'
import { REPAIR_ACTIONS } from '../../../contract/stages'
import { action, oneOf, untilOption, WHICH_CHANGE } from '../define'
import { budgetOption, implementOption, trustAcceptanceOption, typeOption, withWaitOptions } from './start'

const decision = oneOf([
  'answer',
  'force',
  'rework',
  'reviewAgain',
  'regardless',
  'approve',
  'decline',
  'confirm',
  'dismiss',
  'comments',
  'copilot',
  'repair',
  'openPr',
  'unstack',
])

export function addContinueCommand(program: Command): void {
  action(
    withWaitOptions(program.command('continue'))
      .description('run the next stage of a change, or resume it after any stop')
      .argument('<change>', WHICH_CHANGE)
      // `resume` refuses further words itself, and points to --answer.
      .allowExcessArguments()
      .addOption(new Option('--now', 'stop waiting for another change, and start').conflicts(['after', 'on']))
      .addOption(untilOption('go on through this stage'))
      .addOption(typeOption())
      .addOption(implementOption())
      .addOption(trustAcceptanceOption())
      .addOption(new Option('--light', 'go on in the light lane').conflicts('full'))
      .option('--full', 'go on in the full lane')
      .addOption(budgetOption('in the rounds lane: add this many worker rounds, and begin a new run'))
      .addOption(new Option('--rounds').conflicts(['light', 'full']).hideHelp())
      .addOption(new Option('--standard').hideHelp())
      .addOption(new Option('--persist <how>').hideHelp())
      .option('--review-plan', 'have its plan reviewed before any more code is written')
      .option('--no-review-plan', 'do not, whatever the settings say')
      .option('--deep', 'review it deeply, even if a standard review has passed it')
      .option('--no-deep', 'take that back')
      .addOption(decision('--answer <text>', 'answer its questions, or send its plan back with this note'))
      .addOption(decision('--force', 'go on even if the confidence is below 3.0'))
      .addOption(decision('--rework <action>', 'repair a failed review once more').choices(REPAIR_ACTIONS))
      .option('--note <text>', 'with --rework: what the worker should know')
      .addOption(decision('--review-again', 'review a failed change again as it stands'))
      .addOption(decision('--regardless', 'go on from a plan that has not passed its review'))
      .addOption(decision('--approve', 'say yes to what waits for approval'))
      .addOption(decision('--decline', 'leave the waiting comments unanswered, or skip the waiting steps'))
      .addOption(decision('--confirm', 'have the findings that verification could not settle repaired'))
      .addOption(decision('--dismiss <reason>', 'dismiss them, and go on'))
      .option('--only <items...>', 'with one of the four above: just these, such as inline-12 or 5ca7ec3e')
      .addOption(decision('--copilot', 'ask Copilot to review its pull request, whatever code-review.md says'))
      .addOption(decision('--comments', 'look for new comments on its pull request'))
      .addOption(decision('--repair', 'repair a local merge that conflicted, or its pull request'))
      .addOption(decision('--unstack', 'move it off a change that will not merge, onto the default branch'))
      .addOption(decision('--open-pr', 'open a pull request, where it shipped with no token or its last was closed')),
    async () => (await import('../changes')).resume,
  )
}
