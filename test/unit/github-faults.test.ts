import { schema } from '@octokit/graphql-schema'
import { StandInApi } from '../../main/demo/stand-in-api'
import { StandInGraph } from '../../main/demo/stand-in-graph'
import { Repository } from '../../main/git/repository'
import { reachGitHub } from '../../main/github/client'
import { ensureReply } from '../../main/github/comments'
import { requestCopilot } from '../../main/github/copilot'
import * as issues from '../../main/github/issues'
import { markReady, mergePull } from '../../main/github/merge'
import { ensurePull, retargetPull } from '../../main/github/pulls'
import { findOrMakeLink } from '../../main/plans/branch/find-or-make'
import { post, previewPost } from '../../main/review/deliver/post'
import { readRuled } from '../../main/review/kept/store'
import { commitBranch, keptFinding, keptReview, ruling, storeReview } from '../support/deep-review'
import { writeIn } from '../support/faults'
import { LOGIN } from '../support/github'
import { test } from '../support/pipeline'
import { addComment } from '../support/pull-events'

const mark = issues.hiddenId('one')

/** One of each write, in an order in which each finds what it needs. Each can be run again, as `continue` would. */
async function story(project) {
  const repository = await Repository.open(project.root, project.env)
  const { client: github } = await reachGitHub(repository.git, 'origin')
  const held = project.github.repository
  const pin = commitBranch(project)
  project.git('push', 'origin', 'feature', 'main:trunk')
  const kept = keptReview({ pins: [pin], findings: [keptFinding({ id: 'F1' })] })
  const review = readRuled(repository.places, storeReview(project, kept, { F1: ruling('confirmed') }).id)
  const issue = () => issues.readIssue(github, 2)
  const run = { repository, signal: new AbortController().signal }
  const reach = { github, fullName: held.fullName, defaultBranch: 'main', nodeId: held.nodeId }
  let asked, note
  held.copilot = 'taken'
  return [
    () => ensurePull(github, { head: 'feature', base: 'trunk', title: 'Greet', body: '' }),
    () => retargetPull(github, 1, 'main'),
    async () => (await requestCopilot(github, 1, 0)) && Promise.reject(new Error('GitHub refused. Try again.')),
    () => ensureReply(github, 1, { kind: 'inline', ...(asked ??= keyed(addComment(project, 'Why?'))) }, 'Fixed — so'),
    () => ensureReply(github, 1, { kind: 'conversation', key: 'conversation-7', url: held.url }, 'Skipped — so'),
    async () => post(repository, review, { digest: (await previewPost(repository, review, {})).digest }),
    () => markReady(github, 1),
    () => issues.ensureIssue(github, { title: 'Plan', body: 'First', mark, labels: ['plan:drafting'] }),
    () => issues.writeIssueBody(github, 2, `Second ${mark}`),
    async () => (note = await issues.ensureIssueComment(github, 2, { body: 'Round 1', mark })),
    () => issues.editIssueComment(github, note.id, 'Round 1, edited'),
    async () => issues.changeLabels(github, await issue(), { add: ['plan:planned'] }),
    async () => issues.changeLabels(github, await issue(), { remove: ['plan:drafting'] }),
    async () => issues.assignIssue(github, await issue(), 'second'),
    async () => findOrMakeLink(run, reach, await issue(), { remote: 'origin', from: pin.base }),
    () => mergePull(github, { number: 1, head: pin.head, base: 'main' }, 'squash'),
    async () => issues.closeIssue(github, await issue(), 'completed'),
  ]
}

const keyed = ({ id }) => ({ id, key: `inline-${id}` })

function everyWrite({ repository }) {
  const mutations = schema.json.__schema.types.find(({ name }) => name === 'Mutation').fields.map(({ name }) => name)
  return new Set([
    ...Object.keys(new StandInApi(repository).routes).filter((route) => !route.startsWith('GET')),
    ...Object.keys(new StandInGraph(repository).root).filter((name) => mutations.includes(name)),
  ])
}

// A 401 ends the call, and takes a new one. A 502 is tried again within it.
for (const status of [401, 502]) {
  for (const afterTheWrite of [false, true]) {
    const tag = status === 401 && afterTheWrite ? '' : ' @slow'
    test(`a ${status} ${afterTheWrite ? 'after' : 'before'} each write to GitHub makes nothing twice${tag}`, async ({
      open,
      expect,
    }) => {
      const project = await open()
      const { github } = project
      const failed = new Set()
      for (const step of await story(project)) {
        const isWrite = () => writeIn(github.requests.at(-1)) && failed.add(writeIn(github.requests.at(-1)))
        github.fail({ test: isWrite }, { status, body: { message: 'Cut off' } }, { times: 1, afterTheWrite })
        await step().catch((error) => {
          expect([status, error.message]).toEqual([401, expect.stringMatching(/^GitHub .*(while .+\n.+|Try again)/)])
          return step()
        })
      }

      expect(failed).toEqual(everyWrite(github))
      expect(github.pulls).toMatchObject([
        {
          fields: { draft: false, base: { ref: 'main' }, requested_reviewers: [{ login: 'Copilot' }] },
          inline: [{ body: 'Why?' }, { body: 'Fixed — so' }, { path: 'src/greet.js' }],
          conversation: [{}],
          reviews: [{}],
        },
      ])
      expect(project.remoteGit('rev-list', '--count', 'main')).toBe('2')
      expect(github.issues).toMatchObject([
        {
          fields: {
            state: 'closed',
            body: `Second ${mark}`,
            labels: [{ name: 'plan:planned' }],
            assignees: [{ login: LOGIN }, { login: 'second' }],
          },
          comments: [{ body: 'Round 1, edited' }],
          linkedBranches: ['2-plan-change'],
        },
      ])
    })
  }
}
