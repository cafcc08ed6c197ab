// Preloaded with --expose-gc. On SIGURG it collects the garbage, and prints what the process still holds.
process.on('SIGURG', () => {
  const uncollected = process.memoryUsage.rss()
  // The second collection frees what the first one only finalised.
  globalThis.gc()
  globalThis.gc()
  process.stdout.write(`${JSON.stringify({ ...process.memoryUsage(), uncollected })}\n`)
})
