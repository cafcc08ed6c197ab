import type { Command } from 'commander'
import { action, lazily, WHICH_REVIEW } from '../define'
import { addDeliveryCommands } from './deliver'
import { defineReport } from './reports'
import { addResumeAndCancel } from './review'

const from = lazily(() => import('../reviews'))

export function addReviewsCommands(program: Command): void {
  const reviews = program.command('reviews').description('list the kept reviews, and decide their findings')
  const about = (name: string, description: string): Command =>
    reviews.command(name).description(description).argument('<review>', WHICH_REVIEW)

  action(reviews.command('list', { isDefault: true }).description('list them by branch pair'), from('list'))
  action(
    about('show', "print a review's findings and what it examined, or one finding in full")
      .argument('[finding]', 'its id')
      .option('--killed', 'the findings that did not survive, each with the reason'),
    from('show'),
  )
  addResumeAndCancel(about)
  action(about('confirm', 'say that findings are true').argument('<findings...>', 'their ids'), from('confirm'))
  action(
    about('dismiss', 'set findings aside, here and whenever they return')
      .argument('[findings...]', 'their ids')
      .requiredOption('--reason <text>', 'why')
      .option('--rule <code>', 'every undecided finding of this rule'),
    from('dismiss'),
  )
  action(
    about('comment', "put your words in place of the reviewer's")
      .argument('<finding>', 'its id')
      .argument('<text>', 'or "" for the reviewer\'s again'),
    from('comment'),
  )
  action(
    about('undo', 'take back your last step, or make findings undecided again').argument('[findings...]', 'their ids'),
    from('undo'),
  )
  action(about('delete', 'delete a review, after asking').option('--yes', 'do not ask'), from('remove'))
  addDeliveryCommands(reviews)
  defineReport(about('report', "print or save a review's report, as Markdown, HTML, JSON or SARIF"))
}
