import type { Input } from '../../contract/calls'
import type { Card } from '../../contract/change'
import { count, listSome } from '../../contract/words'
import { ask } from '../engine/transport'
import { say } from '../kit/overlays'
import { go } from '../places/place'

type Options = Omit<Input<'change.start'>, 'sentence'>

/** Makes a change from the text, unless a draft already asks for it. What is typed always outranks the active change. */
export async function startFrom(text: string, options: Options, id: string): Promise<void> {
  const canTakeDraft = text.trim() && !options.draft && !options.publish && options.lane !== 'rounds'
  const course = canTakeDraft ? await ask('proceed.choose', { id, text }) : null
  if (course?.change) {
    const { change, why } = course
    const { until = 'review-pr', approvePlan, reviewPlan, deep, wait } = options
    if (why === 'relevant') await ask('proceed.takeUp', { change, text })
    if (approvePlan !== undefined) await ask('plan.hold', { change, held: approvePlan })
    if (reviewPlan !== undefined) await ask('plan.setReviewed', { change, reviewed: reviewPlan })
    if (deep) await ask('change.setDeep', { change, deep })
    if (wait) await ask('change.setWait', { change, wait })
    await ask('change.continue', { change, until })
    go({ change })
    return say(why === 'relevant' ? `The draft ${change} asks for this, so it goes on.` : `Going on with ${change}.`)
  }

  const { card, resumed } = await ask('change.start', { ...options, sentence: text })
  if (resumed) {
    go({ change: card.name })
    say(`${resumed} already has a change, so no second one is made.`)
  } else if (course?.passedOver.length) {
    const reason = course.failure ? 'could not be compared with this' : 'not clearly about this'
    say(`Left alone ${count(course.passedOver.length, 'draft')}, ${reason}: ${listSome(course.passedOver)}`)
  }
}

/** With no text: the active change, or else the newest draft. */
export async function proceed(cards: Card[]): Promise<void> {
  const active = cards.find((card) => card.active)?.name
  const { change } = await ask('proceed.choose', { id: crypto.randomUUID(), active })
  if (!change) return
  await ask('change.switch', { change })
  const { started } = await ask('change.continue', { change, until: 'review-pr' })
  go({ screen: 'board', change })
  say(started ? `Going on with ${change}.` : `${change} is the active change, and has nothing left to do.`)
}
