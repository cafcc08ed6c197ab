import { type Command, InvalidArgumentError, Option } from 'commander'
import { REPORT_FORMATS } from '../../../contract/report-words'
import { action } from '../define'

/** Given the subcommand of `reviews`, which has the review as its argument. */
export function defineReport(command: Command): void {
  action(
    command
      .addOption(
        new Option('--format <format>', "default: by --out's extension, else markdown, or json with --json").choices(
          REPORT_FORMATS,
        ),
      )
      .option('--out [path]', "save it in this file or folder (default: the repository's exports); never overwrites"),
    async () => (await import('../report')).report,
  )
}

function parseDays(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Give a whole number of days, such as 30.')
}

export function addInsightsCommand(program: Command): void {
  action(
    program
      .command('insights')
      .description('what reviews cost, and how well findings, rules and changes fared, by model and over time')
      .option('--days <number>', 'only the last so many days', parseDays)
      .option('--model <name>', 'only this model, as the table names it'),
    async () => (await import('../insights')).insights,
  )
}
