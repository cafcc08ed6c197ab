// Preloaded with --expose-gc. On SIGUSR2 it collects the garbage, and prints what the process still holds.
process.on('SIGUSR2', () => {
  // The second collection frees what the first one only finalised.
  globalThis.gc()
  globalThis.gc()
  process.stdout.write(`${JSON.stringify(process.memoryUsage())}\n`)
})
