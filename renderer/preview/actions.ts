import type { Card } from '../../contract/change'
import type { Offers } from '../cards/offers'
import { openPage } from '../places/place'

export const canPreview = ({ archived, worktree }: Card): boolean => !archived && worktree !== null

export const previewActions: Offers = (card) => [
  canPreview(card) && { id: 'change.preview', label: 'Preview', run: () => openPage(card.name, 'preview') },
]
