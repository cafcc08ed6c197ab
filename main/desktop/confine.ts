import type { Session } from 'electron'
import { isAbsolute, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { rendererFolder } from '../store/home'

function isOwnFile(url: string): boolean {
  try {
    const path = relative(rendererFolder(), fileURLToPath(url))
    return !path.startsWith('..') && !isAbsolute(path)
  } catch {
    // It names another host, or no path.
    return false
  }
}

const isAllowed = (permission: string, { isMainFrame }: { isMainFrame: boolean }): boolean =>
  isMainFrame && permission === 'clipboard-sanitized-write'

/** What any page of the app, or a frame in one, may have of the machine. */
export function confine(session: Session): void {
  session.setPermissionRequestHandler((_page, permission, respond, from) => respond(isAllowed(permission, from)))
  // Without this, a page that only looks whether it has a permission is told that it does.
  session.setPermissionCheckHandler((_page, permission, _origin, from) => isAllowed(permission, from))
  // For a page that is loaded from a file, its policy's 'self' is every file on the disk.
  session.webRequest.onBeforeRequest({ urls: ['file://*/*'] }, ({ url }, respond) =>
    respond({ cancel: !isOwnFile(url) }),
  )
}
