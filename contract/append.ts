/** `push(...more)` runs out of stack at about a hundred thousand items, and an agent's answer can hold more. */
export function append<Item>(list: Item[], more: Item[]): void {
  for (const item of more) list.push(item)
}
