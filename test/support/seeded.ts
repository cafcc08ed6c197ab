/** Options for fast-check. `FUZZ_TIMES=100 FUZZ_SEED=7` runs a hundred times the cases, from another seed. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Math.ceil(numRuns * Number(process.env.FUZZ_TIMES ?? 1)),
})
