// A worker can switch off a hook, add one, or redirect a push, and none of that shows in a diff. What changes while a
// change runs waits for approval. What changes while it rests is the person's own doing, unless its dev server ran.
import { shellWord } from '../../contract/words'
import { hasHooks, PUSH_ADDRESS, shippingSettings } from '../git/settings'
import { pushRemoteOf } from '../store/change-record'
import { forgetServed, wasServed } from '../workers/served'
import { notify } from '../workers/workbench'
import { type ChangeRun, requireApproval } from './change-run'

type GitSettings = Record<string, string>

const current = ({ worktree, record }: ChangeRun): Promise<GitSettings> =>
  shippingSettings(worktree.git, pushRemoteOf(record.data))

const differing = (a: GitSettings, b: GitSettings): string[] =>
  Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name])

export async function acceptGitSettings(run: ChangeRun): Promise<void> {
  run.record.set({ gitSettings: await current(run) })
}

/** A remote that has been renamed is known by its push address, which the change has already accepted. */
export async function followRemote(run: ChangeRun): Promise<void> {
  const { fork, gitSettings } = run.record.data
  const { git } = run.worktree
  const pushedTo = pushRemoteOf(run.record.data)
  const remotes = pushedTo ? (await git.text(['remote'])).split('\n').filter(Boolean) : []
  if (!pushedTo || remotes.includes(pushedTo)) return
  for (const name of remotes) {
    if ((await shippingSettings(git, name))[PUSH_ADDRESS] !== gitSettings?.[PUSH_ADDRESS]) continue
    run.record.set(fork ? { fork: { ...fork, remote: name } } : { remote: name })
    return notify(run, `The remote ${pushedTo} is now called ${name}.`)
  }
  throw new Error(
    `This change ships to the remote ${pushedTo}, which is gone. Run "git remote add ${shellWord(pushedTo)} ADDRESS", then continue.`,
  )
}

export async function resumeGitWatch(run: ChangeRun): Promise<void> {
  const { gitSettings, gitSettingsAtRest } = run.record.data
  if (!gitSettings || !gitSettingsAtRest) return
  const { places } = run.repository
  if (wasServed(places, run.work)) {
    run.record.set({ gitSettingsAtRest: null })
    return forgetServed(places, run.crew.host, run.work)
  }
  const now = await current(run)
  const accepted = { ...gitSettings }
  for (const name of differing(gitSettingsAtRest, now)) {
    if (now[name] === undefined) delete accepted[name]
    else accepted[name] = now[name]
  }
  run.record.set({ gitSettings: accepted, gitSettingsAtRest: null })
}

export async function pauseGitWatch(run: ChangeRun): Promise<void> {
  const { gitSettings, gitSettingsAtRest } = run.record.data
  if (gitSettings && !gitSettingsAtRest) run.record.set({ gitSettingsAtRest: await current(run) })
}

export async function requireKnownGitSettings(run: ChangeRun): Promise<{ isHooked: boolean }> {
  const [accepted, now] = [run.record.data.gitSettings ?? {}, await current(run)]
  const isHooked = hasHooks(now)
  // A hook may write anywhere, and over a person's edit.
  if (isHooked) run.worktree.looks.expectWritesOnlyIn(null)
  const items = differing(accepted, now).map((name) => ({
    key: `git:${name}:${now[name]}`,
    label: `${name}: ${accepted[name] ?? 'none'} → ${now[name] ?? 'none'}`,
  }))
  requireApproval(
    run,
    'Git hooks, or the push address, changed while this change ran or was previewed. Approve that, or change it back.',
    items,
  )
  return { isHooked }
}
