import './fields.css'
import { type InputHTMLAttributes, type ReactNode, useId } from 'react'

type TextProps = Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> & {
  label: string
  /** What the field offers. Anything else can still be typed. */
  options?: { name: string; about?: string }[]
  onText: (text: string) => void
}

export function TextField({ label, options, onText, ...rest }: TextProps): ReactNode {
  const list = useId()
  return (
    <>
      <label className="named">
        <span className="soft">{label}</span>
        <input
          className="field"
          spellCheck={false}
          autoComplete="off"
          list={options && list}
          onChange={({ target }) => onText(target.value)}
          {...rest}
        />
      </label>
      {options && (
        <datalist id={list}>
          {options.map(({ name, about }, index) => (
            <option key={index} value={name} label={about} />
          ))}
        </datalist>
      )}
    </>
  )
}

interface ChoiceProps<Value> {
  label: string
  value: Value
  options: [Value, string][]
  onChoose: (value: Value) => void
}

export function Segments<Value extends string>({ label, value, options, onChoose }: ChoiceProps<Value>): ReactNode {
  const name = useId()
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map(([each, text]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChoose(each)} />
          {text}
        </label>
      ))}
    </div>
  )
}

export function SelectField<Value extends string>({ label, value, options, onChoose }: ChoiceProps<Value>): ReactNode {
  return (
    <label className="named">
      <span className="soft">{label}</span>
      <select className="field" value={value} onChange={({ target }) => onChoose(target.value as Value)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  )
}

export function Tick({
  isOn,
  onTick,
  children,
}: {
  isOn: boolean
  onTick: (isOn: boolean) => void
  children: ReactNode
}): ReactNode {
  return (
    <label className="tick-field">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onTick(target.checked)} />
      <span>{children}</span>
    </label>
  )
}
