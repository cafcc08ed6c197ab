/** A ref for the current row of a list, which scrolls no further than it takes to show that row. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
