import { type ReactNode, useEffect, useState } from 'react'
import type { Output } from '../../contract/calls'
import { messageOf } from '../../contract/errors'
import { clockTime, count } from '../../contract/words'
import { ask } from '../engine/transport'
import { joined } from '../kit/format'
import { TextField } from '../kit/fields'
import { edit, type ReviewForm } from './review-form'

interface Listing<Value> {
  value?: Value
  error?: string
}

/** These reach the network, so they are asked when their picker appears and on a click, and not at every event. */
function useListing<Name extends 'review.branches' | 'review.pulls'>(name: Name): [Listing<Output<Name>>, () => void] {
  const [listing, setListing] = useState<Listing<Output<Name>>>({})
  const [turn, setTurn] = useState(0)
  useEffect(() => {
    let isWanted = true
    ask<'review.branches' | 'review.pulls'>(name, {}).then(
      (value) => isWanted && setListing({ value: value as Output<Name> }),
      (error: unknown) => isWanted && setListing({ error: messageOf(error) }),
    )
    return () => void (isWanted = false)
  }, [name, turn])
  const refresh = (): void => {
    setListing({})
    setTurn(turn + 1)
  }
  return [listing, refresh]
}

function Freshness({
  text,
  problem,
  refresh,
}: {
  text?: string
  problem?: string | null
  refresh: () => void
}): ReactNode {
  return (
    <p className="spread freshness">
      <span className={problem ? 'warn' : 'soft'}>{problem ?? text ?? 'Looking…'}</span>
      <button type="button" className="quiet" onClick={refresh}>
        Refresh
      </button>
    </p>
  )
}

export function BranchFields({ form }: { form: ReviewForm }): ReactNode {
  const [{ value, error }, refresh] = useListing('review.branches')
  const options = value?.branches ?? []
  return (
    <div>
      <div className="fields">
        <TextField
          label="Branch to review"
          required
          options={options}
          value={form.branch}
          onText={(branch) => edit({ branch })}
        />
        <TextField
          label="Base branch"
          placeholder="The default branch"
          options={options}
          value={form.into}
          onText={(into) => edit({ into })}
        />
      </div>
      <Freshness
        text={value && `Branches as of ${clockTime(Date.parse(value.at))}`}
        problem={error ?? value?.problem}
        refresh={refresh}
      />
    </div>
  )
}

export function PullField({ form }: { form: ReviewForm }): ReactNode {
  const [{ value, error }, refresh] = useListing('review.pulls')
  const options = (value ?? []).map(({ number, title, author }) => ({
    name: `#${number}`,
    about: joined(title, author),
  }))
  return (
    <div>
      <TextField
        label="Its number or address"
        required
        options={options}
        value={form.pull}
        onText={(pull) => edit({ pull })}
      />
      <Freshness text={value && count(value.length, 'open pull request')} problem={error} refresh={refresh} />
    </div>
  )
}
