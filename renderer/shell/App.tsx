import './shell.css'
import type { ReactNode } from 'react'
import { useAnswer } from '../engine/hooks'
import { Alert } from '../kit/parts'
import { OpenRepository } from './OpenRepository'
import { RepositoryWindow } from './RepositoryWindow'

export function App(): ReactNode {
  const { value: state, error } = useAnswer('window.get', {})
  if (state?.repository)
    return <RepositoryWindow key={state.repository.root} {...state} repository={state.repository} />
  if (!state && !error) return null
  return (
    <main className="welcome">
      <h1>Slipway</h1>
      <p className="prose">
        One sentence in, one reviewed pull request out. Your agents do the work, and Slipway checks every claim that
        they make.
      </p>
      <Alert>{error ?? state?.problem}</Alert>
      {state && <OpenRepository canBrowse={state.canBrowse} />}
    </main>
  )
}
