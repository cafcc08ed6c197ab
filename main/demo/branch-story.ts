// The demo's branch, which is there to be reviewed, and what the scripted reviewer says of it.
import * as story from './story'

export const BRANCH = 'upload-many'
export const PULL = {
  number: 12,
  title: 'Upload many files at once',
  body: 'Adds uploadAll, and tidies how names are made. This pull request is part of the scripted demo.',
}
export const BATCH_FILE = 'src/batch.js'
const NAMES_FILE = 'src/names.js'

const GUARD = "  if (name.includes('..')) throw new Error('That name leaves the folder')"
const UNAWAITED = '  files.forEach(async (file) => sent.push(await upload(file, send)))'
const LIMIT = 'const MOST_FILES = 100'
const CHECK = "  if (files.length > MOST_FILES) throw new Error('Too many files')"

const names = (guard: string): string => `function remoteName(name) {
${guard}  return \`uploads/\${name}\`
}

module.exports = { remoteName }
`

const batch = (sending: string): string => `const { upload } = require('./upload')

${LIMIT}

async function uploadAll(files, send) {
${CHECK}
  const sent = []
${sending}
  return sent
}

module.exports = { uploadAll }
`

export const BEFORE = { [NAMES_FILE]: names(`${GUARD}\n`) }
export const AFTER = { [NAMES_FILE]: names(''), [BATCH_FILE]: batch(UNAWAITED) }

export interface ScriptedFinding {
  severity: string
  ruleCode: string
  path: string
  side: 'new' | 'old'
  quote: string
  issue: string
  mechanism: string
  comment: string
  reproducer?: object
  verdict: 'verified' | 'refuted' | 'open-question'
  note: string
  /** The file as a repair leaves it. */
  repair?: (text: string) => string
}

/** One of each fate, so that the queue has all of them to show. The last is the demo's own change's. */
export const FINDINGS: ScriptedFinding[] = [
  {
    severity: 'must-fix',
    ruleCode: '906',
    path: BATCH_FILE,
    side: 'new',
    quote: UNAWAITED,
    issue: 'uploadAll returns before any upload has ended.',
    mechanism: 'forEach drops the promises, so the caller gets an empty list, and a failed upload is never caught.',
    comment: 'Wait for each upload in a loop, or for all of them with Promise.all.',
    verdict: 'verified',
    note: 'Scripted: nothing between forEach and the return waits.',
    repair: (text) => text.replace(UNAWAITED, '  for (const file of files) sent.push(await upload(file, send))'),
  },
  {
    severity: 'must-fix',
    ruleCode: '918',
    path: NAMES_FILE,
    side: 'old',
    quote: GUARD,
    issue: 'The check that keeps a name inside the uploads folder is gone.',
    mechanism: 'remoteName("../settings") now gives "uploads/../settings".',
    comment: 'Put the check back. Nothing else refuses such a name.',
    verdict: 'verified',
    note: 'Scripted: no other file looks at the name.',
    repair: () => BEFORE[NAMES_FILE],
  },
  {
    severity: 'should-fix',
    ruleCode: '914',
    path: BATCH_FILE,
    side: 'new',
    quote: LIMIT,
    issue: 'A hundred files in one call may be more than the server takes.',
    mechanism: 'A server that limits each client would refuse the later ones.',
    comment: "Say where this number comes from, or lower it to the server's limit.",
    verdict: 'open-question',
    note: "Scripted: the server's limit is not in this repository.",
    repair: (text) => text.replace(LIMIT, 'const MOST_FILES = 10'),
  },
  {
    severity: 'should-fix',
    ruleCode: '901',
    path: BATCH_FILE,
    side: 'new',
    quote: CHECK,
    issue: 'A list of exactly the limit is refused.',
    mechanism: 'The comparison is off by one.',
    comment: 'Let the limit itself through.',
    verdict: 'refuted',
    note: 'Scripted: the comparison is strict, so a list of exactly the limit passes.',
  },
  {
    severity: 'must-fix',
    ruleCode: '904',
    path: story.SOURCE_FILE,
    side: 'new',
    quote: story.SWALLOWED_ERROR,
    issue: 'The last error is swallowed.',
    mechanism: 'After three failures the loop ends and upload resolves, so the caller believes that the file was sent.',
    comment: 'Throw the error again on the last attempt.',
    reproducer: story.REPRODUCER,
    verdict: 'verified',
    note: 'Scripted: nothing follows the loop.',
  },
]

export const RECONSTRUCTION = {
  title: PULL.title,
  summary: 'Several files can be uploaded in one call.',
  type: 'feat',
  why: 'Callers had to loop over their files themselves.',
  changes: ['`uploadAll` sends a list of files.'],
  assumptions: [
    {
      decision: 'A list has a limit',
      rationale: 'The code refuses a longer one',
      signal: 80,
      reversibility: 90,
      competence: 80,
      disambiguation: 80,
    },
  ],
}
