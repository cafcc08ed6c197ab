import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { ListedLink } from '../../contract/links'
import { useAction, useAnswer } from '../engine/hooks'
import { ask } from '../engine/transport'
import { TextField, Tick } from '../kit/fields'
import { isEnter } from '../kit/keys'
import { Alert, Button } from '../kit/parts'
import { edit, type ReviewForm } from './review-form'

/** The linked repositories, and the branch of each that this review takes in. */
export function LinkFields({ form }: { form: ReviewForm }): ReactNode {
  const { value, error, reload } = useAnswer('links.list', {})
  const [isAdding, setIsAdding] = useState(false)
  const removing = useAction()
  const remove = (name: string): void =>
    removing.run(async () => {
      await ask('links.remove', { name })
      edit({ linked: form.linked.filter((each) => each.name !== name) })
      await reload()
    })
  return (
    <div className="named" role="group" aria-label="Linked repositories">
      <span className="spread soft">
        Linked repositories
        <button type="button" className="quiet" aria-expanded={isAdding} onClick={() => setIsAdding(!isAdding)}>
          {isAdding ? 'Cancel' : 'Link one'}
        </button>
      </span>
      {value?.map((link) => (
        <LinkRow key={link.name} link={link} form={form} onRemove={() => remove(link.name)} />
      ))}
      {isAdding && <NewLink onAdded={() => reload().then(() => setIsAdding(false))} />}
      <Alert>{error ?? removing.error}</Alert>
    </div>
  )
}

function LinkRow({ link, form, onRemove }: { link: ListedLink; form: ReviewForm; onRemove: () => void }): ReactNode {
  const { name, packageName, path, branches, problem } = link
  const chosen = form.linked.find((each) => each.name === name)
  const others = form.linked.filter((each) => each !== chosen)
  const typed = form.source === 'branch' ? form.branch.trim() : ''
  // The reviewed branch may be typed with its remote's name.
  const namesake = [typed, typed.replace(/^[^/]+\//, '')].find((each) => branches.includes(each))
  const options = branches.map((branch) => ({ name: branch }))
  const choose = (fields: { branch?: string; into?: string }): void =>
    edit({ linked: [...others, { name, branch: namesake ?? '', into: '', ...chosen, ...fields }] })
  return (
    <>
      <div className="spread" title={path}>
        <Tick isOn={chosen !== undefined} onTick={(isOn) => (isOn ? choose({}) : edit({ linked: others }))}>
          {name} <span className="mono soft">{packageName}</span>
        </Tick>
        <button type="button" className="quiet" aria-label={`Unlink ${name}`} onClick={onRemove}>
          Unlink
        </button>
      </div>
      {problem && <p className="warn remark">{problem}</p>}
      {!chosen && namesake && (
        <p className="soft remark">It has a branch called {namesake} too. Tick it to review both.</p>
      )}
      {chosen && (
        <div className="fields">
          <TextField
            required
            label={`Branch of ${name}`}
            options={options}
            value={chosen.branch}
            onText={(branch) => choose({ branch })}
          />
          <TextField
            label={`Base in ${name}`}
            placeholder="Its default branch"
            options={options}
            value={chosen.into}
            onText={(into) => choose({ into })}
          />
        </div>
      )}
    </>
  )
}

function NewLink({ onAdded }: { onAdded: () => Promise<void> }): ReactNode {
  const [typed, setTyped] = useState({ path: '', name: '', packageName: '' })
  const { run, isBusy, error } = useAction()
  const path = typed.path.trim()
  const add = (): void =>
    run(() =>
      ask('links.add', {
        path,
        name: typed.name.trim() || undefined,
        packageName: typed.packageName.trim() || undefined,
      }).then(onAdded),
    )
  // It stands inside the review's form, which Enter would submit.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isEnter(event)) return
    event.preventDefault()
    if (path && !isBusy) add()
  }
  const field = (key: keyof typeof typed, label: string, placeholder: string): ReactNode => (
    <TextField
      autoFocus={key === 'path'}
      {...{ label, placeholder, onKeyDown }}
      value={typed[key]}
      onText={(text) => setTyped({ ...typed, [key]: text })}
    />
  )
  return (
    <div className="stack">
      {field('path', 'Folder of a dependency', '../core')}
      <div className="fields">
        {field('name', 'Name of the link', "Its folder's")}
        {field('packageName', 'Imported as', 'From package.json')}
      </div>
      <div className="row">
        <Button disabled={isBusy || !path} onClick={add}>
          Link it
        </Button>
      </div>
      <Alert>{error}</Alert>
    </div>
  )
}
