// Loaded with --require. The wall clock is ahead by the milliseconds in the file that CLOCK_SHIFT_FILE names.
const { readFileSync } = process.getBuiltinModule('node:fs')

const TrueDate = Date
const now = () => TrueDate.now() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'))

globalThis.Date = new Proxy(TrueDate, {
  construct: (target, args, like) => Reflect.construct(target, args.length > 0 ? args : [now()], like),
  get: (target, key) => (key === 'now' ? now : target[key]),
})
