import { createContext, type ReactNode, useCallback, useContext, useState } from 'react'
import { NeedsPerson } from '../../contract/errors'
import type { TrustRequest } from '../../contract/need'
import { ask } from '../engine/transport'
import { Button, Dialog } from '../kit/parts'

type WithTrust = <T>(task: () => Promise<T>) => Promise<T>

const TrustContext = createContext<WithTrust>((task) => task())

/** Wraps a call, so that a refusal for want of trust becomes a question, and a yes tries again. */
export const useTrust = (): WithTrust => useContext(TrustContext)

export function TrustProvider({ children }: { children: ReactNode }): ReactNode {
  const [question, setQuestion] = useState<{ request: TrustRequest; answer: (yes: boolean) => void } | null>(null)
  const withTrust = useCallback<WithTrust>(async (task) => {
    try {
      return await task()
    } catch (error) {
      if (!(error instanceof NeedsPerson) || error.need.kind !== 'trust') throw error
      const { request } = error.need
      const yes = await new Promise<boolean>((answer) => setQuestion({ request, answer }))
      setQuestion(null)
      if (!yes) throw new Error('Nothing was started, because the repository is not trusted.', { cause: error })
      await ask('repository.trust', { digest: request.digest })
      return task()
    }
  }, [])

  return (
    <TrustContext value={withTrust}>
      {children}
      {question && (
        <Dialog label="Trust this repository?" onClose={() => question.answer(false)}>
          <TrustTerms request={question.request} />
          <div className="row">
            <Button onClick={() => question.answer(false)}>Cancel</Button>
            <Button primary onClick={() => question.answer(true)}>
              Trust and start
            </Button>
          </div>
        </Dialog>
      )}
    </TrustContext>
  )
}

export function TrustTerms({ request: { commands, powers } }: { request: TrustRequest }): ReactNode {
  return (
    <>
      <p className="prose">
        {powers}
        {commands.length > 0 &&
          '\n\nIts settings also have Slipway use the following. You are asked again if they change.'}
      </p>
      {commands.length > 0 && (
        <dl className="output commands">
          {commands.map(({ setting, command }, index) => (
            <div key={index}>
              <dt className="mono soft">{setting}</dt>
              <dd className="mono">{command}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  )
}
