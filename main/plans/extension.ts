import { plainText } from '../changes/documents'
import { PLAN_ISSUE_FILE } from '../changes/plan'
import type { PlanIssues } from '../pipeline/extensions'
import { bodyTerms } from './body/terms'
import { linkBranch } from './branch/link'
import { dropOtherFolders } from './branch/other-folders'
import { readPlanIssue } from './document'
import { planIssueProblems, savePlanIssue } from './edited'
import { checkAgainstPlan } from './enforce/checks'
import { nextApplyOrders } from './enforce/effects'
import { requireShippable } from './landing/ship'
import { IssueFollower } from './mirror/follow'
import { publicTitle } from './outgoing/title'
import { passOnIssue, writeQuestions } from './plan-review'
import { putDownTracked, rest, takeUpTracked, trackedStateOf } from './run-ends'
import { issueFormat } from './start/issue-format'
import { issueAttachment } from './start/issue-text'

export const planIssues: PlanIssues = {
  takeUp: takeUpTracked,
  follow: (run) => new IssueFollower(run),
  putDown: putDownTracked,
  stateOf: trackedStateOf,
  attachment: issueAttachment,

  planFormat: issueFormat,
  reviewablePlan(folder) {
    const text = readPlanIssue(folder)
    return text === null ? null : { file: PLAN_ISSUE_FILE, text: plainText(text), terms: bodyTerms(text) }
  },
  passOnIssue,
  writeQuestions,
  editProblems: planIssueProblems,
  saveEdit: savePlanIssue,
  rest,

  linkBranch,
  dropOtherFolders,
  nextApplyOrders,
  checkAgainstPlan,
  requireShippable,
  publicTitle,
}
