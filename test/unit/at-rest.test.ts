// What is done to a change between its runs.
import { readFileSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { DEEP_STAGES } from '../../contract/deep-words'
import { Board } from '../../main/api/board'
import { Keeper } from '../../main/api/keeper'
import { entryInWorktree } from '../../main/changes/catalog'
import { recoverFiles } from '../../main/changes/recover'
import { Repository } from '../../main/git/repository'
import { isReadingJob } from '../../main/pipeline/take-over'
import { DevServers } from '../../main/preview/dev-server'
import { readSettings } from '../../main/settings/settings'
import { grantTrust, pendingTrust } from '../../main/settings/trust'
import { changeRecordPath, createChangeRecord } from '../../main/store/change-record'
import { noteRest } from '../../main/store/job-folders'
import { test } from '../support/pipeline'
import { writeFiles } from '../support/project'

const NAME = '260304-k3x9-greet'
const SHIPPED = 'progress: {intake: done, apply: done, review: done, hydrate: done, ship: done, review-pr: done}\n'

async function shippedChange({ open, onTestFinished }) {
  const project = await open({ remote: 'none', settings: { slipway: { dev: 'true' } } })
  const repository = await Repository.open(project.root, project.env)
  const { places, git } = repository
  const [worktree, base] = [places.worktree(NAME), await git.commitOf('HEAD')]
  await git.run(['worktree', 'add', '-b', NAME, worktree])
  const entry = entryInWorktree(NAME, worktree, NAME)
  writeFiles(entry.folder, { '.status.yaml': SHIPPED })
  const place = { name: NAME, worktree, branch: NAME, defaultBranch: 'main', base, tip: base }
  const record = createChangeRecord(places, { ...place, ranToEnd: true, gitSettings: {} }).data
  const board = new Board(repository, () => undefined)
  onTestFinished(() => board.close())
  return { repository, entry, record, board, jobs: places.jobs(NAME) }
}

test('the copy that is put back is the last one made, whatever the clock said', async ({
  open,
  onTestFinished,
  expect,
}) => {
  const { repository, entry, jobs } = await shippedChange({ open, onTestFinished })
  let seconds = 1_000_000
  const recoveredAfterKeeping = async (folder) => {
    writeFiles(join(jobs, folder), { 'intake.md': folder })
    utimesSync(join(jobs, folder, 'intake.md'), --seconds, seconds)
    if (folder === 'at-rest') noteRest(jobs)
    rmSync(join(entry.folder, 'intake.md'), { force: true })
    await recoverFiles(repository, entry)
    return readFileSync(join(entry.folder, 'intake.md'), 'utf8')
  }
  for (const folder of ['998-plan/before', 'at-rest', '999-apply/before', '1000-review/before', 'at-rest'])
    expect(await recoveredAfterKeeping(folder)).toBe(folder)
})

test("the card says why a watch's run failed, where the record cannot", async ({ open, onTestFinished, expect }) => {
  const { repository, entry, record, board } = await shippedChange({ open, onTestFinished })
  writeFiles('/', { [changeRecordPath(repository.places, NAME)]: '{' })
  new Keeper(repository, board).start(record, { troubles: [], comments: ['inline-1'], isReviewed: false })
  await expect.poll(() => board.card(entry).error).toContain('is damaged')
})

test("no dev server starts over a later Slipway's record of one", async ({ open, onTestFinished, expect }) => {
  const { repository, board, jobs } = await shippedChange({ open, onTestFinished })
  const settings = readSettings(repository)
  grantTrust(repository, settings, pendingTrust(repository, settings).digest)
  writeFiles(jobs, { 'dev/server.json': '{"version":2}' })
  const servers = new DevServers(
    repository,
    board.workshop.crew.host,
    () => undefined,
    async () => undefined,
  )
  await expect(servers.start(NAME)).rejects.toThrow(/server\.json has a format that this Slipway does not know/)
  expect(readFileSync(join(jobs, 'dev/server.json'), 'utf8')).toBe('{"version":2}')
})

test('each stage of a deep review is taken over as a reader, and no writer is', ({ expect }) => {
  const readers = ['review', 'review-plan', ...DEEP_STAGES.map((stage) => `review-${stage}`)]
  expect([...readers, 'intake', 'plan', 'apply', 'hydrate'].filter(isReadingJob)).toEqual(readers)
})
