import { call } from '../../contract/transport'
import { DEMO_CHANGE, openDemo } from '../api/open-demo'
import { leave } from './attend'
import { seeThrough } from './changes'
import { type GlobalOptions, note } from './output'
import { showWindow } from './window'

export async function demo(
  _argument: string,
  options: GlobalOptions & { window?: boolean; deep?: boolean },
): Promise<number> {
  if (options.window) return showWindow({ demo: true }, options)
  note('Scripted demo: the agent and GitHub are stand-ins. The repository, the tests and the engine are real.\n')
  const { session, close } = await openDemo(process.env)
  try {
    if (options.deep) return await (await import('./demo-review')).reviewInDemo(session, options)
    const exitCode = await seeThrough(session, options, () => call(session, 'change.start', DEMO_CHANGE))
    const [url] = (await call(session, 'changes.list', {})).flatMap(({ prs }) => prs)
    if (url && !options.json)
      note(
        `\n${await (await fetch(url)).text()}\nThe stand-in ends with this command. "slipway demo --window" shows the same in the app.`,
      )
    return exitCode
  } finally {
    await leave(session)
    await close()
  }
}
