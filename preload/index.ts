import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { EngineEvent } from '../contract/events'
import { IPC_CHANNELS, Listeners, refusalOfOversized, type Reply, type Transport } from '../contract/transport'

const listeners = new Listeners()
ipcRenderer.on(IPC_CHANNELS.event, (_source, event: EngineEvent) => listeners.emit(event))

// The page can reach these two channels and no other. Main parses every call with the contract.
const bridge: Transport = {
  send: async (name, input) =>
    refusalOfOversized(name, input) ?? ((await ipcRenderer.invoke(IPC_CHANNELS.call, name, input)) as Reply),
  listen: listeners.listen,
}

contextBridge.exposeInMainWorld('slipway', bridge)

// Electron before 29 has no `webUtils`, and puts the path on the file.
const pathOf = (file: File): string => webUtils?.getPathForFile(file) ?? (file as File & { path: string }).path
contextBridge.exposeInMainWorld('slipwayPathOf', pathOf)
