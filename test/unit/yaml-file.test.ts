import { expect, test } from 'vitest'
import { z } from 'zod'
import { parseYaml } from '../../main/store/yaml-file'

test('each caller gets a document of its own, with all that the text has', () => {
  const [text, schema] = ['---\n# Mine\nname: one\n... # The end\n', z.object({ name: z.string() })]
  parseYaml('file', text, schema).document.set('name', 'two')
  expect(parseYaml('file', text, schema).document.toString()).toBe(text)
})
