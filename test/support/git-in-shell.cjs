const COMMAND = /^(.*) command git (?:-c (?:'[^']*'|\S+) )*([^]*) <\/dev\/null$/m
const ENDED = /[\da-f-]{36}\d{3}$/

/** Tells of each git command that a standing shell has run, before Slipway hears that it has ended. */
exports.watchGitIn = (shell, hear) => {
  const write = shell.stdin.write.bind(shell.stdin)
  let running = null
  shell.stdin.write = (script) => {
    running = COMMAND.exec(script)
    return write(script)
  }
  shell.stdout.on('data', (chunk) => running && ENDED.test(chunk) && hear(running[2], running[1]))
}
