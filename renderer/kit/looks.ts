import { useEffect, useState } from 'react'

/**
 * A version for `useAnswer`, where nothing watches the files. It grows when the person is back from their editor or
 * their terminal, and with each call of `look`.
 */
export function useLooks(): { looks: number; look: () => void } {
  const [looks, setLooks] = useState(0)
  const look = (): void => setLooks((before) => before + 1)
  useEffect(() => {
    addEventListener('focus', look)
    return () => removeEventListener('focus', look)
  }, [])
  return { looks, look }
}
