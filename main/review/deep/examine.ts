// A deep review, from its pins to its verdict.
import type { KeptFinding, KeptReview } from '../../../contract/kept-review'
import { type Finding, VerifyResult } from '../../../contract/review'
import { placeOf } from '../../../contract/review-words'
import { count, listSome } from '../../../contract/words'
import type { Snapshot } from '../../git/worktree'
import { commandOf } from '../../settings/settings'
import { digestOf } from '../../store/files'
import { keepingCopy, onBlindCopy } from '../../workers/reading-copy'
import type { Workbench } from '../../workers/workbench'
import { narrowTo } from '../carry'
import { unitsOf } from '../inventory'
import { recallDismissals } from '../kept/dismissals'
import type { ReviewFile } from '../kept/store'
import { type LinkedCopies, withLinkedCopies } from '../linked/copies'
import { recheck, sortEarlier } from '../reproducers'
import { forReviewer } from '../review'
import { faultsOf, verdictOf } from '../verdict'
import { runVerify } from '../verify'
import { asFinding, asReview } from './as-review'
import { ask } from './ask'
import { keep } from './candidates'
import { type Ask, type Extras, indexFiles, type Inquiry } from './inquiry'
import type { Material } from './material'
import { eachOnce } from './notes'
import { gatherMaterial } from './prepare'
import { Progress } from './progress'
import { withReproductions } from './reproductions'
import { runStages } from './stages'

const ENDINGS = {
  pass: ['passed', 'good'],
  fail: ['failed', 'bad'],
  unsettled: ['waits for a person', 'warning'],
} as const

/** Runs S0 to S6, and writes the outcome to the file. It throws on any stop, and a second call goes on from there. */
export function examine(bench: Workbench, file: ReviewFile, extras: Extras = {}): Promise<void> {
  return withLinkedCopies(bench, file.data.pins, (copies) =>
    keepingCopy({ ...bench, lent: copies.folders, jobFolders: {} }, (keeping) =>
      examineOn(keeping, file, extras, copies),
    ),
  )
}

async function examineOn(bench: Workbench, file: ReviewFile, extras: Extras, copies: LinkedCopies): Promise<void> {
  const { pins, reviewer } = file.data
  const { mayReproduce = false } = extras
  const progress = new Progress(file, bench.pane)
  const { material, snapshot } = await progress.during('prepare', () => prepare(bench, file, extras))
  const { verify, rechecked = [], only } = file.data

  const { earlier, closed } = sortEarlier(extras.earlier ?? [], rechecked)
  const askOn =
    (place: Workbench): Ask =>
    async (request) => {
      const reply = await ask(place, file, copies.extend(request), snapshot)
      progress.answered(reply.isReplayed)
      return reply
    }
  const inquiry: Inquiry = {
    review: file.data,
    ...indexFiles(material),
    root: bench.worktree.path,
    lent: bench.lent,
    isCustomAgent: reviewer.mode === 'headless' && commandOf(bench.settings, reviewer.provider) !== undefined,
    acceptance: extras.acceptance ?? [],
    claims: extras.claims,
    documents: extras.documents ?? new Map<string, string>(),
    attachments: extras.attachments ?? {},
    context: {
      ...extras.context,
      ...(only && { onlyFiles: only }),
      verify,
      runsReproducers: mayReproduce && bench.settings.slipway.reproducers,
      earlierFindings: earlier.map(forReviewer),
      closedFindings: closed.map(forReviewer),
    },
    ask: askOn(bench),
    expect: (requests) => progress.expect(requests),
    notes: [...material.notes],
  }
  const { candidates, acceptance, examined } = await runStages(inquiry, {
    during: (stage, task) => progress.during(stage, task),
    // A custom agent's command is promised the worktree, where `copy` and `setup` may have put it.
    blindly: (task) =>
      inquiry.isCustomAgent ? task(inquiry.ask) : onBlindCopy(bench, pins[0].head, (blind) => task(askOn(blind))),
  })

  const findings = await withReproductions(bench, file.data, keep(candidates, pins, earlier), mayReproduce)
  const having = (wanted: KeptFinding['status']): Finding[] =>
    findings.filter(({ status }) => status === wanted).map(asFinding)
  const verdict = verdictOf({
    findings: having('verified'),
    openQuestions: having('open-question'),
    acceptance,
    verify,
  })
  const notes = eachOnce([...file.data.notes, ...inquiry.notes])
  file.set({
    state: 'examined',
    error: null,
    finishedAt: new Date().toISOString(),
    notes,
    examined,
    findings,
    acceptance,
    verdict,
  })
  recallDismissals(bench.repository.places, file)
  announce(bench, file.data)
}

/** What commands said is kept on the record, since a resume must show the reviewer the same, to the letter. */
async function prepare(
  bench: Workbench,
  file: ReviewFile,
  extras: Extras,
): Promise<{ material: Material; snapshot: Snapshot }> {
  const whole = await gatherMaterial(bench.repository, file.data, bench.signal)
  const { files, only } = narrowTo(whole.files, extras.only)
  const paths = new Set(files.map(({ path }) => path))
  const material = { ...whole, files, hits: whole.hits.filter(({ path }) => paths.has(path)) }
  bench.pane.say(
    [count(files.length, 'file'), count(unitsOf(files).length, 'hunk'), count(material.hits.length, 'sweep hit')].join(
      ' · ',
    ),
  )

  const outcomes = (results: VerifyResult[]): string =>
    digestOf(results.map(({ command, passed }) => [command, passed]))
  // It is written along with `verify`, which is an empty list both before and, with no commands, after.
  const hasRun = file.data.rechecked !== undefined
  if (hasRun && outcomes(extras.verify ?? file.data.verify) === outcomes(file.data.verify))
    return { material, snapshot: await bench.worktree.snapshot('before review') }
  const verify = extras.verify ?? (await runVerify(bench, extras.isUntrusted)).verify
  const snapshot = await bench.worktree.snapshot('before review')
  const rechecked = extras.mayReproduce ? await recheck(bench, extras.earlier ?? [], snapshot) : []
  // In the order of fields that a resumed review reads back, since each checkpoint is named by a digest of them.
  file.set({ verify: VerifyResult.array().parse(verify), rechecked, only })
  return { material, snapshot }
}

function announce({ pane }: Workbench, kept: KeptReview): void {
  const review = asReview(kept)
  const { discarded, openQuestions = [], coverage } = review
  for (const { text } of kept.notes) pane.say(text, 'warning')
  if (discarded.length > 0)
    pane.say(`Killed ${count(discarded.length, 'finding')}: ${listSome(discarded.map(placeOf))}`)
  if (openQuestions.length > 0)
    pane.say(`${count(openQuestions.length, 'open question')}: ${listSome(openQuestions.map(placeOf))}`, 'warning')
  for (const { text } of faultsOf(review)) pane.say(text, 'bad')
  const [word, tone] = ENDINGS[kept.verdict ?? 'unsettled']
  pane.say(`Review ${word}: ${coverage.accounted} of ${count(coverage.total, 'hunk')} accounted for`, tone)
}
