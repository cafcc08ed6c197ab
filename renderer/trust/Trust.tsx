import type { ReactNode } from 'react'
import { unmasked } from '../../contract/diff-words'
import { NeedsPerson } from '../../contract/errors'
import type { TrustRequest } from '../../contract/need'
import { ask } from '../engine/transport'
import { confirm } from '../kit/overlays'

/** Wraps a call, so that a refusal for want of trust becomes a question, and a yes tries again. */
export async function withTrust<T>(task: () => Promise<T>): Promise<T> {
  try {
    return await task()
  } catch (error) {
    if (!(error instanceof NeedsPerson) || error.need.kind !== 'trust') throw error
    const { request } = error.need
    if (!(await confirm('Trust this repository?', <TrustTerms request={request} />, 'Trust and start')))
      throw new Error('Nothing was started, because the repository is not trusted.', { cause: error })
    await ask('repository.trust', { digest: request.digest })
    return task()
  }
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
              <dt className="mono soft">{unmasked(setting)}</dt>
              <dd className="mono">{command.split('\n').map(unmasked).join('\n')}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  )
}
