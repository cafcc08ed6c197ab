// The engine thread's side of `thread-calls.ts`. Electron's modules do not exist here.
import { type MessagePort, parentPort } from 'node:worker_threads'
import type { BirpcReturn } from 'birpc'
import { readCards } from '../api/cards'
import { describeRepository } from '../api/repository-info'
import type { WindowSession } from '../api/window-session'
import { listChanges } from '../changes/catalog'
import { Repository } from '../git/repository'
import { readSettings } from '../settings/settings'
import { forgetRepository, recentRepositories, rememberRepository } from '../store/recent'
import { useSleepBlocker } from '../workers/awake'
import { readMemory, writeMemory } from './memory-file'
import { type AppCalls, type SessionCalls, speak, type ThreadCalls, type WorkspaceCalls } from './thread-calls'

const located = new Map<string, Repository>()

function repositoryAt(root: string): Repository {
  const repository = located.get(root)
  if (!repository) throw new Error(`${root} has not been opened.`)
  return repository
}

export function serveEngines(port: MessagePort): void {
  const app = speak<AppCalls, ThreadCalls>(port, {
    async locate(path) {
      const repository = await Repository.open(path, process.env)
      located.set(repository.root, repository)
      return { root: repository.root, name: repository.name }
    },
    async firstLook(root) {
      const opened = repositoryAt(root)
      // In turn, since git side by side needs a second shell, and starting one holds up the whole app.
      const repository = await describeRepository(opened, false)
      return { repository, cards: readCards(opened, await listChanges(opened)) }
    },
    wantedNotices: (root) => readSettings(repositoryAt(root)).slipway.notifications,
    readMemory: () => readMemory(process.env),
    writeMemory: (repositories) => writeMemory(process.env, repositories),
    recent: () => recentRepositories(process.env),
    remember: (root) => rememberRepository(process.env, root),
    forget: (root) => void forgetRepository(process.env, root),
    // Here it ends the thread alone. The code cache is saved only at such an exit, by an earlier listener.
    end: () => process.on('exit', () => parentPort?.postMessage('saved')).exit(),
  })
  useSleepBlocker(() => {
    const blocker = app.blockSleep()
    return () => void blocker.then(app.allowSleep)
  })
  // One stray error must not end the work of every repository.
  process.on('uncaughtException', (error) => console.error(error))
  parentPort?.on('message', serveSession)
}

function serveSession(port: MessagePort): void {
  const workspace = speak<WorkspaceCalls, SessionCalls>(port, {
    send: async (name, input) => (await session).send(name, input),
    show: async (root) => (await session).show(repositoryAt(root)),
    showDemo: async () => (await session).showDemo(),
    sayProblem: async (problem) => void ((await session).problem = problem),
    refresh: async () => (await session).refresh(),
    countRunning: async () => (await session).runningHere.length,
    quit: async () => (await session).quit(),
  })
  const session = newSession(workspace)
}

/** The engine is most of the program, so the first board is drawn before it loads. Calls keep their order meanwhile. */
async function newSession(workspace: BirpcReturn<WorkspaceCalls, SessionCalls>): Promise<WindowSession> {
  await workspace.settled()
  const { WindowSession } = await import('../api/window-session')
  const session = new WindowSession(process.env, workspace)
  session.listen((event) => void workspace.emit.asEvent(event))
  return session
}
