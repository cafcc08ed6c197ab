// What a person does in each scenario, and how it must end, whatever is killed on the way.
import { ON_ISSUES } from './issues'
import { IN_LANES } from './lanes'
import { AFTER_SHIP } from './shipped'

export const SCENARIOS = { ...IN_LANES, ...AFTER_SHIP, ...ON_ISSUES }
