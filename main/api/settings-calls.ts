import type { Handlers } from '../../contract/calls'
import type { settingsCalls } from '../../contract/settings'
import type { Repository } from '../git/repository'
import { answerProposal, isProposalAnswered, suggestionsFor } from '../settings/proposal'
import { saveSettings, settingsFile } from '../settings/save'
import { readSettings } from '../settings/settings'
import { pendingTrust } from '../settings/trust'
import type { Board } from './board'
import { viewSettings } from './settings-view'

export function settingsHandlers(repository: Repository, board: Board): Handlers<keyof typeof settingsCalls> {
  return {
    'settings.get': () => viewSettings(repository),

    'settings.save'(request) {
      // Even a refusal may be news: the person's own file is not watched.
      board.refreshAll()
      return saveSettings(repository, request)
    },

    async 'proposal.get'() {
      if (isProposalAnswered(repository)) return null
      const { version } = settingsFile(repository, 'project')
      const settings = readSettings(repository)
      const trust = pendingTrust(repository, settings)
      if (!trust && settings.slipway.verify.length > 0) return null
      const suggestions = await suggestionsFor(repository, settings)
      return trust || suggestions.some(({ key }) => key === 'slipway.verify') ? { version, suggestions, trust } : null
    },

    'proposal.accept'(request) {
      board.refreshAll()
      const saved = saveSettings(repository, { ...request, scope: 'project' })
      if (saved.problems.length === 0) answerProposal(repository, 'accepted')
      return saved
    },

    'proposal.decline'() {
      answerProposal(repository, 'declined')
      board.refreshAll()
      return null
    },
  }
}
