/**
 * Octokit takes a reply that breaks off for an empty one, and a list would then seem to have no failed check, or no
 * comment of ours. A failure in here is one of the network to it, and is tried again.
 */
export const fetchWhole: typeof fetch = async (address, options) => {
  const response = await fetch(address, options)
  const type = response.headers.get('content-type') ?? ''
  if (response.ok && type.startsWith('text/html'))
    throw new Error('a web page came in its place, as from a proxy or a sign-in')
  if (response.ok && type.includes('json')) await response.clone().arrayBuffer()
  return response
}
