import '@xterm/xterm/css/xterm.css'
import { FitAddon } from '@xterm/addon-fit'
import { type ITheme, Terminal } from '@xterm/xterm'
import { ask, engine } from '../engine/transport'
import { watchTheme } from '../kit/theme'

const FONT_SIZE = 12

const cssValue = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name).trim()

function terminalTheme(): ITheme {
  return {
    background: cssValue('--terminal'),
    foreground: cssValue('--text'),
    selectionBackground: cssValue('--line-strong'),
    brightBlack: cssValue('--soft'),
    red: cssValue('--bad'),
    green: cssValue('--good'),
    yellow: cssValue('--warn'),
    blue: cssValue('--blue'),
    cyan: cssValue('--accent'),
  }
}

/** Shows a work's screen in an element: the screen as it stands, then live output. Returns the way to stop. */
export function attachTerminal(host: HTMLElement, work: string): () => void {
  const fontFamily = cssValue('--mono')
  const terminal = new Terminal({
    fontFamily,
    fontSize: FONT_SIZE,
    lineHeight: 1.25,
    scrollback: 2000,
    minimumContrastRatio: 4.5,
    disableStdin: true,
    cursorInactiveStyle: 'none',
    theme: terminalTheme(),
  })
  const fit = new FitAddon()
  terminal.loadAddon(fit)
  // Nothing is typed into a headless worker, so keys keep their usual meanings, such as Tab and copy.
  terminal.attachCustomKeyEventHandler(() => false)

  const resize = (): Promise<unknown> => {
    if (host.clientWidth > 0) fit.fit()
    // A pane too small for the engine's limits keeps the last size that fitted.
    return engine.send('terminal.resize', { work, columns: terminal.cols, rows: terminal.rows })
  }
  const observer = new ResizeObserver(() => void resize())

  let isAttached = true
  let early: { data: string; sequence: number }[] | null = []
  const stopListening = engine.listen((event) => {
    if (event.type !== 'terminal' || event.work !== work) return
    if (early) early.push(event)
    else terminal.write(event.data)
  })
  const stopWatchingTheme = watchTheme(() => (terminal.options.theme = terminalTheme()))

  async function show(): Promise<void> {
    // xterm measures its font once, when it opens.
    await document.fonts.load(`${FONT_SIZE}px ${fontFamily}`)
    if (!isAttached) return
    terminal.open(host)
    await resize()
    const { screen, sequence } = await ask('terminal.open', { work })
    if (!isAttached) return
    terminal.write(screen)
    for (const output of early ?? []) if (output.sequence > sequence) terminal.write(output.data)
    early = null
    observer.observe(host)
  }
  show().catch(() => isAttached && terminal.write('This terminal could not be opened.'))

  return () => {
    isAttached = false
    observer.disconnect()
    stopListening()
    stopWatchingTheme()
    terminal.dispose()
  }
}
