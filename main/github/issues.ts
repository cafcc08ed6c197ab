// Everything that Slipway asks of GitHub's REST API about issues.
export { aboutIssues } from './issue-failures'
export type { Issue, IssueComment, IssueFilter } from './issue-reading'
export { isSameName, listIssueComments, listIssues, readIssue, whoAmI } from './issue-reading'
export type { MarkedText } from './issue-writing'
export {
  assignIssue,
  changeLabels,
  checkMayOpenIssues,
  closeIssue,
  editIssueComment,
  ensureIssue,
  ensureIssueComment,
  hiddenId,
  writeIssueBody,
} from './issue-writing'
