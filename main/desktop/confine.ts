import type { Session } from 'electron'
import { isPageFile } from './pages'

// Chromium has two names for reaching localhost, as the preview's frame does. The page's policy allows it nothing else there.
const PERMISSIONS = ['clipboard-sanitized-write', 'loopback-network', 'local-network-access']

const isAllowed = (permission: string, { isMainFrame }: { isMainFrame: boolean }): boolean =>
  isMainFrame && PERMISSIONS.includes(permission)

/** What any page of the app, or a frame in one, may have of the machine. */
export function confine(session: Session): void {
  session.setPermissionRequestHandler((_page, permission, respond, from) => respond(isAllowed(permission, from)))
  // Without this, a page that only looks whether it has a permission is told that it does.
  session.setPermissionCheckHandler((_page, permission, _origin, from) => isAllowed(permission, from))
  session.webRequest.onBeforeRequest({ urls: ['file://*/*'] }, ({ url }, respond) =>
    respond({ cancel: !isPageFile(url) }),
  )
}
