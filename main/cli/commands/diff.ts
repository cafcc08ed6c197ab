import { type Command, InvalidArgumentError, Option } from 'commander'
import { action, oneOf } from '../define'

const counted =
  (advice: string) =>
  (text: string): number => {
    if (/^[1-9]\d{0,8}$/.test(text)) return Number(text)
    throw new InvalidArgumentError(advice)
  }

const onOneComment = (flags: string, description: string): Option =>
  oneOf(['old', 'edit', 'drop', 'takeBack'])(flags, description).argParser(
    counted('"slipway comment CHANGE" lists the numbers.'),
  )

export function addDiffCommands(program: Command): void {
  action(
    program
      .command('diff')
      .description("print a change's diff, from its base to its worktree as it is now")
      .argument('<change>')
      .option('--cycle <n>', 'only what led up to review N', counted('Cycles are counted from 1.'))
      .option('--round <n>', 'only what round N changed or reviewed', counted('Rounds are counted from 1.'))
      .option('--stat', 'only the files and their counts'),
    async () => (await import('../diff')).diff,
  )
  action(
    program
      .command('comment')
      .description("comment on a line, list a change's comments, or send them to its worker")
      .argument('<change>')
      .argument('[path:line]')
      .argument('[text]')
      .option('--old', 'the line is one that the change deletes, by its old number')
      .addOption(onOneComment('--edit <n>', 'give a draft the text that follows'))
      .addOption(onOneComment('--drop <n>', 'delete a draft'))
      .addOption(onOneComment('--take-back <n>', 'make a waiting comment a draft again'))
      .option('--send', 'send the drafts as one rework, and follow it through its review')
      .addHelpText('after', '\nExample:\n  slipway comment k3x9 src/upload.js:12 "Keep the last error" --send'),
    async () => (await import('../comment')).comment,
  )
}
