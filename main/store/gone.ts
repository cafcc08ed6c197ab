const NOT_THERE = ['ENOENT', 'ENOTDIR']

/** Undefined if what `read` reads is not there. Another process can remove it just after it was seen. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (NOT_THERE.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw error
  }
}
