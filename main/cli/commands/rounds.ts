import type { Command } from 'commander'
import { action, oneOf, WHICH_CHANGE } from '../define'

const ask = oneOf(['ledger', 'explore', 'recut', 'deepReview'])
const edit = oneOf(['add', 'edit', 'remove', 'order'])

export function addRoundsCommands(program: Command): void {
  action(
    program
      .command('rounds')
      .description("print a goal's report, what was decided for you and its slices, or ask something of its rounds")
      .argument('<change>', WHICH_CHANGE)
      .addOption(ask('--ledger', 'every round, with its time, its cost and its worker'))
      .addOption(ask('--explore <question>', 'spend a worker round on this question'))
      .addOption(ask('--recut <why>', 'have the open slices cut again'))
      .addOption(ask('--deep-review', 'have what no deep review has read yet reviewed deeply')),
    async () => (await import('../rounds')).rounds,
  )
  action(
    program
      .command('slices')
      .description("list a goal's slices, or add, edit, remove and reorder the open ones")
      .argument('<change>', WHICH_CHANGE)
      .addOption(edit('--add <title>', 'add a slice at the end; it needs --acceptance'))
      .addOption(edit('--edit <id>', 'change a slice, with --title, --acceptance, --hard or --no-hard'))
      .addOption(edit('--remove <ids...>', 'remove these slices'))
      .addOption(edit('--order <ids...>', 'put these first, in this order'))
      .option('--title <text>', 'with --edit: its new title')
      .option('--acceptance <command>', 'the shell command that passes once the slice is done')
      .option('--hard', 'it gets the stronger model, and a deep review of its own')
      .option('--no-hard', 'it does not')
      .option('--before <id>', 'with --add: put it before this slice')
      .addHelpText('after', '\nExample:\n  slipway slices k3x9 --add "Retry on 503" --acceptance "npm test -- retry"'),
    async () => (await import('../slices')).slices,
  )
}
