import type { Place } from '../../contract/place'
import { createStore } from '../kit/store'

export const START: Place = { screen: 'board', change: null, tab: null }

export const place = createStore(START)

/** Whatever is not named stays, so the selected change follows from screen to screen. */
export const go = (to: Partial<Place>): void => place.set({ ...place.get(), ...to })

export const openPage = (change: string, tab: string | null = null): void => go({ screen: 'change', change, tab })
