// What is private by its shape alone. `secrets.ts` has what is private because this machine holds it.
import { HIDDEN } from '../system/credentials'

const SECRETS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|$)/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|sk-|xox[abprs]-|AIza)(?=[\w-]{0,40}[A-Z\d])[\w-]{20,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<=:\/\/)[^\s/:@]+:[^\s/@]+(?=@)/g,
  /(?<=\b(?:Bearer|Authorization: (?:Basic|token)) )[\w.~+/=-]{16,}/g,
  /(?<=(?:TOKEN|SECRET|PASSWORD|API_KEY|ACCESS_KEY)=["']?)[^\s"'[]{8,}/g,
]

// A root, and the folder under it that tends to name a person or a machine.
const MACHINE_PATH =
  /(?<![\w.~…/\\-])(?:file:\/\/)?(?:\/(?:home|Users|root|tmp|var|private|mnt|Volumes)\/|[A-Za-z]:[\\/](?:Users[\\/])?(?!\/))[^\s"'`:,;()<>|]+/g

function shortened(path: string): string {
  const below = path.replace(/^(file:\/\/)?(\/\w+\/|[A-Za-z]:[\\/](Users[\\/])?)/, '').split(/[\\/]/)
  return ['…', ...below.slice(1).slice(-2)].join('/')
}

/** With no key of a well-known shape, and without the start of a machine's paths. */
export const withoutLeaks = (text: string): string =>
  SECRETS.reduce((rest, secret) => rest.replace(secret, HIDDEN), text).replace(MACHINE_PATH, shortened)
