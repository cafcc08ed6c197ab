// What a disk's refusal means to a person, whether Node or git met it.
export const DISK_TROUBLES = [
  {
    codes: ['ENOSPC', 'EDQUOT'],
    gitSays: /no space left on device|disk quota exceeded|out of diskspace|not enough space/i,
    cause: 'the disk is full',
    remedy: 'Free some space',
  },
  {
    codes: ['EROFS'],
    gitSays: /read-only file system/i,
    cause: 'the disk is read-only',
    remedy: 'Make it writable',
  },
  {
    codes: ['EACCES', 'EPERM'],
    // SSH's "Permission denied (publickey)" is about a login.
    gitSays:
      /(unable to|could not|cannot) (create|open|unlink|write|append).*: Permission denied$|insufficient permission for adding/im,
    cause: 'your user has no permission there',
    remedy: 'Check the owner and the permissions of the folder',
  },
]

/** These give the same codes for a program, a port or a process. */
const NOT_ABOUT_FILES = /^(spawn|listen|bind|connect|kill)/

/** Null for any other error. */
export function explainDiskError(error: Error): string | null {
  const { code = '', syscall, path, dest } = error as Partial<Record<'code' | 'syscall' | 'path' | 'dest', string>>
  const trouble = syscall && !NOT_ABOUT_FILES.test(syscall) && DISK_TROUBLES.find(({ codes }) => codes.includes(code))
  if (!trouble) return null
  const what = (dest ?? path) ? `use ${dest ?? path}` : 'write a file'
  return `Slipway could not ${what}: ${trouble.cause}. ${trouble.remedy}, then try again.`
}
