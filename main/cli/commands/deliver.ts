import { type Command, InvalidArgumentError, Option } from 'commander'
import { action, lazily, WHICH_REVIEW } from '../define'

function parsePull(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('#', ''))
  throw new InvalidArgumentError("Give the pull request's number, such as 12.")
}

export function addDeliveryCommands(reviews: Command): void {
  const from = lazily(() => import('../deliver'))
  const sending = (name: string, description: string): Command =>
    reviews
      .command(name)
      .description(description)
      .argument('<review>', WHICH_REVIEW)
      .addOption(new Option('--dry-run', 'show what would go, and send nothing').conflicts('yes'))
      .option('--yes', 'send it without asking')

  action(
    sending('post', 'post the confirmed findings to the pull request, as one review')
      .option('--pull <number>', "default: the review's own, or its branch's open one", parsePull)
      .option('--in-body', 'no line comments: put everything in the body'),
    from('post'),
  )
  action(sending('rework', 'give the confirmed findings to a worker, as one repair'), from('rework'))
  action(
    reviews.command('sent').description('list which findings went where').argument('<review>', WHICH_REVIEW),
    from('sent'),
  )
}
