import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { CLI } from './project'

// With no capabilities, root has to keep to permissions as any user does.
const OWN_MOUNTS = ['--unshare-user', '--cap-drop', 'ALL', '--die-with-parent', '--dev-bind', '/', '/']

export const smallDisk = (path) => ['--size', String(2 * 2 ** 20), '--tmpfs', path]

export const NO_MOUNTS = 'bubblewrap 0.7 or later cannot make a mount namespace here'
export const hasMounts = spawnSync('bwrap', [...OWN_MOUNTS, ...smallDisk('/tmp'), 'true']).status === 0

const RUNS_COMMANDS = `process.on('message', ([command, args, options]) => {
  const { status, stdout, stderr } = require('child_process').spawnSync(command, args, { ...options, encoding: 'utf8' })
  process.send({ code: status, stdout, stderr })
})`

/** Runs one command at a time in a mount namespace that lasts as long as the test. The machine's mounts stay as they are. */
export function withMounts(project, mounts, onTestFinished) {
  const inside = spawn('bwrap', [...OWN_MOUNTS, ...mounts, process.execPath, '-e', RUNS_COMMANDS], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    env: { PATH: process.env.PATH },
  })
  onTestFinished(() => void inside.kill('SIGKILL'))
  const run = async (command, args, env) => {
    inside.send([command, args, { cwd: project.root, env }])
    return (await once(inside, 'message'))[0]
  }
  return {
    sh: (line, ...args) => run('sh', ['-c', line, 'sh', ...args], { ...project.env, PATH: process.env.PATH }),
    async slipway(...args) {
      const ended = await run(process.execPath, ['--no-opt', CLI, ...args, '--json'], project.env)
      return { ...ended, json: JSON.parse(ended.stdout || 'null') }
    },
  }
}
