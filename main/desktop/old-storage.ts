// Earlier releases loaded the page from `file:`, so a person's drafts and choices may be stored under that origin.
import { app, BrowserWindow } from 'electron'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../contract/errors'
import { pageFileUrl, pageUrl } from './pages'

const BLANK_PAGE = 'blank.html'

const inProfile = (name: string): string => join(app.getPath('userData'), name)

/** Call it before the app is ready, when Chromium has made no storage yet. What it returns never fails. */
export function planStorageMove(): () => Promise<void> {
  const doneFile = inProfile('storage-moved')
  const hasStorage = existsSync(inProfile('Local Storage'))
  return async () => {
    if (existsSync(doneFile)) return
    try {
      if (hasStorage) await copyStorage()
      writeFileSync(doneFile, '')
    } catch (error) {
      console.error(`Earlier drafts were not brought over, and the next start tries again: ${messageOf(error)}`)
    }
  }
}

/** The old entries stay where they are, and one that the new origin already has is newer. */
async function copyStorage(): Promise<void> {
  const window = new BrowserWindow({ show: false })
  const { webContents } = window
  try {
    await webContents.loadURL(pageFileUrl(BLANK_PAGE))
    const entries: unknown = await webContents.executeJavaScript('Object.entries(localStorage)')
    await webContents.loadURL(pageUrl(BLANK_PAGE))
    await webContents.executeJavaScript(
      `for (const [key, value] of ${JSON.stringify(entries)}) localStorage[key] ??= value`,
    )
    webContents.session.flushStorageData()
  } finally {
    window.destroy()
  }
}
