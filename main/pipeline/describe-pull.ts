// What a pull request says about its change: when it opens, when someone else opened it, and after each later push.
import { messageOf } from '../../contract/errors'
import { LIMITS } from '../../contract/limits'
import { oneLine } from '../../contract/words'
import { intakeTitle, readIntake } from '../changes/intake'
import { CHANGES_FOLDER, idOf, slugWordsOf } from '../changes/names'
import { changesIn, readPlan, tally } from '../changes/plan'
import { readStatus, readStatusFile } from '../changes/status'
import { type GitHub, reachGitHub } from '../github/client'
import { withClosing } from '../github/closing'
import { type EvidenceFacts, refreshed, retrofitted } from '../github/evidence'
import { findTemplate } from '../github/find-template'
import { metaBlock } from '../github/meta'
import { pullBody } from '../github/pull-body'
import { pullTitle } from '../github/pull-title'
import { webUrlOf } from '../github/route'
import { sectionText } from '../store/sections'
import { notify, restate } from '../workers/workbench'
import { type ChangeRun, codeIn, issuesOf } from './change-run'
import { outletOf } from './outlet'
import { impactOf } from './true-impact'
import { unreviewedNote } from './waiver'

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/')

export async function titleOf(run: ChangeRun): Promise<string> {
  const { sentence } = run.record.data
  const title = intakeTitle(readIntake(run.changeFolder) ?? '') ?? oneLine(sentence ?? slugWordsOf(run.work), 72)
  return (await issuesOf(run))?.publicTitle(run, title) ?? title
}

async function evidenceOf(run: ChangeRun, github: GitHub): Promise<EvidenceFacts> {
  const { changeFolder, record, settings, worktree } = run
  const { tip, branch, reviews } = record.data
  const plan = readPlan(changeFolder)
  const pushed = await worktree.changesIn(tip)
  const folder = `${CHANGES_FOLDER}/${run.work}`
  const hasRecords = pushed.some(({ path }) => path.startsWith(`${folder}/`))
  const status = readStatus(changeFolder)
  // An intake that code wrote from a plan's Goal has no assumptions to score.
  const cameWithPlan = record.data.tracked !== null && status.confidence === 0 && !record.data.forced
  const meta = metaBlock({
    id: idOf(run.work),
    status,
    isUnscored: !readStatusFile(changeFolder).document.has('confidence') || cameWithPlan,
    plan: plan && { tasks: tally(plan.tasks), acceptance: tally(plan.acceptance) },
    impact: await impactOf(run, tip),
    linearWorkspace: settings.project.linear_workspace,
    folderUrl: hasRecords
      ? `${webUrlOf(github.repository, run.record.data.fork)}/blob/${encodePath(`${branch}/${folder}`)}`
      : null,
  })
  const review = reviews.filter(({ code }) => code === codeIn(run, pushed)).at(-1)
  // The review also judges comments, and a person's own were not written for everyone to read.
  const planned = new Set(plan?.acceptance.map(({ id }) => id))
  const hide = await outletOf(run, 'quoting')
  const acceptance = (review?.acceptance ?? [])
    .filter(({ id }) => planned.has(id))
    .map((item) => ({ ...item, evidence: hide(item.evidence) }))
  const findings = review?.findings.map((finding) => ({ ...finding, issue: hide(finding.issue) })) ?? []
  const unreviewed = unreviewedNote(record.data)
  return { meta, commit: tip, unreviewed, review: review ? { ...review, acceptance, findings } : null }
}

export async function describeNewPull(
  run: ChangeRun,
  github: GitHub,
  defaultCommit: string,
): Promise<{ title: string; body: string }> {
  const { changeFolder, record, repository } = run
  const { type, issues, summary } = readStatus(changeFolder)
  const [template, evidence] = await Promise.all([
    findTemplate(repository.git, github, defaultCommit, type),
    evidenceOf(run, github),
  ])
  if (template.notice) notify(run, template.notice)
  const [why] = sectionText(readIntake(changeFolder) ?? '', 'Why').split('\n\n')
  const plan = readPlan(changeFolder)
  const hide = await outletOf(run, 'prose')
  const body = pullBody({
    ...evidence,
    summary: hide([summary || record.data.sentence, why].filter(Boolean).join(' ')),
    changes: plan ? changesIn(plan) : [],
    template: template.text,
  })
  return { title: pullTitle(type, issues, await titleOf(run)), body: withClosing(body, record.data.tracked?.number) }
}

async function editBody(run: ChangeRun, github: GitHub, number: number, edit: typeof refreshed): Promise<void> {
  const { pulls } = github.octokit
  const which = { ...github.names, pull_number: number }
  const facts = await evidenceOf(run, github)
  // GitHub has no conditional write, so nothing slow comes between the read and the write.
  const before = (await github.ask('reading the pull request', () => pulls.get(which))).data.body ?? ''
  const body = edit(withClosing(before, run.record.data.tracked?.number), facts)
  if (body === before) return restate(run, 'evidence')
  if (body.length > LIMITS.pullBodyChars)
    return restate(
      run,
      'evidence',
      `The description of #${number} leaves no room for the review's evidence, so it is left as it is.`,
    )
  await github.ask("updating the pull request's description", () => pulls.update({ ...which, body }))
  restate(run, 'evidence')
  run.pane.say(`Updated the description of #${number}`, 'good')
}

export const describeOpenPull = (run: ChangeRun, github: GitHub, number: number): Promise<void> =>
  editBody(run, github, number, retrofitted)

/** After a push. The evidence names its commit, so a failure leaves nothing false behind, and holds nothing up. */
export async function refreshEvidence(run: ChangeRun): Promise<void> {
  const { pullNumber, remote } = run.record.data
  if (pullNumber === null) return
  try {
    const github = (await reachGitHub(run.repository.git, remote, run.signal))?.client
    if (github) await editBody(run, github, pullNumber, refreshed)
  } catch (error) {
    run.signal.throwIfAborted()
    restate(
      run,
      'evidence',
      `The evidence in #${pullNumber} is about an earlier commit, until the next push. ${messageOf(error)}`,
    )
  }
}
