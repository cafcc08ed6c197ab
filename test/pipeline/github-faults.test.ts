import { expectShipped, expectTold, writeIn } from '../support/faults'
import { test } from '../support/pipeline'
import { ACCEPTANCE } from '../support/plan-text.mjs'
import { addComment } from '../support/pull-events'

const MOST_RUNS = 60

for (const afterTheWrite of [false, true]) {
  test(`a tracked change that is cut off ${afterTheWrite ? 'after' : 'before'} each write ends as one that is not @slow`, async ({
    open,
    expect,
  }) => {
    const endOf = async (isCut) => {
      const project = await open({ settings: { slipway: { verify: [ACCEPTANCE], watch: false } } })
      const { github } = project
      const cut = new Set()
      const isDue = () => {
        const request = github.requests.at(-1)
        // The time in a text would make each try a new write.
        const key = `${request.url.pathname} ${JSON.stringify(request.body)?.replace(/\d{4}-[\d:.T-]+Z/g, '')}`
        return isCut && writeIn(request) && !cut.has(key) && cut.add(key)
      }
      github.fail({ test: isDue }, { status: 401, body: { message: 'Cut off' } }, { afterTheWrite })

      const start = () => project.run('--publish', '--until', 'ship')
      let runs = 0
      const seeThrough = async (first, ...flags) => {
        let ended = first
        while (ended.code !== 0 && runs++ < MOST_RUNS) {
          expectTold(ended, /GitHub answered 401 while .+\nThe token is wrong/)
          // The token is tried with a write before there is a change to continue.
          ended = await (ended.json.name ? project.finish(ended.json, ...flags) : start())
        }
        return ended
      }
      const shipped = await seeThrough(await start(), '--until', 'ship')
      addComment(project, 'defer: translate it')
      expectShipped(project, await seeThrough(await project.finish(shipped.json)))
      expect(runs > 5).toBe(isCut)
      return {
        jobs: project.jobNames(),
        issues: github.issues.map(({ labels, comments, linkedBranches }) => [labels, comments.length, linkedBranches]),
        replies: github.pulls[0].inline.map(({ body }) => body),
      }
    }
    const [withCuts, whole] = await Promise.all([endOf(true), endOf(false)])
    expect(withCuts).toEqual(whole)
  })
}
