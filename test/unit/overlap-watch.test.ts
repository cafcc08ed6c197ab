import { expect, onTestFinished, test } from 'vitest'
import { Repository } from '../../main/git/repository'
import { OverlapWatch } from '../../main/overlaps/watch'
import { createArchiveRecord, removeArchiveRecord } from '../../main/store/archive-record'
import { createChangeRecord } from '../../main/store/change-record'
import { savedOverlaps } from '../../main/store/overlaps'
import { SCRATCH } from '../support/folder'
import { makeProject } from '../support/project'

test('a look sees what has become of a change that was not running', async () => {
  const project = await makeProject({ remote: 'none', parent: SCRATCH })
  onTestFinished(() => project.dispose())
  const repository = await Repository.open(project.root, project.env)
  const { places } = repository
  const base = project.git('rev-parse', 'HEAD')
  const [one, other] = ['hello', 'howdy'].map((greeting) => {
    const { name, worktree } = project.writeChange({ 'src/greet.js': `module.exports = '${greeting}'\n` })
    project.gitIn(worktree, 'commit', '--all', '--message=Greet')
    const tip = project.gitIn(worktree, 'rev-parse', 'HEAD')
    return createChangeRecord(places, { name, worktree, branch: name, base, tip, defaultBranch: 'main', remote: null })
  })
  const watch = new OverlapWatch(repository, () => undefined)
  async function filesFlagged() {
    watch.ended(one.data.name)
    await watch.settled()
    return savedOverlaps(places).flatMap(({ files }) => files)
  }

  expect(await filesFlagged()).toEqual(['src/greet.js'])
  createArchiveRecord(places, other.data.name, { version: 1 })
  expect(await filesFlagged()).toEqual([])
  removeArchiveRecord(places, other.data.name)
  expect(await filesFlagged()).toEqual(['src/greet.js'])
  other.set({ merged: true })
  expect(await filesFlagged()).toEqual([])
})
