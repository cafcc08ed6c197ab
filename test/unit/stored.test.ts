import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ChangeRecord } from '../../main/store/change-record'
import { RecordFile } from '../../main/store/record-file'
import { tempFolder } from '../support/folder'

const FIXTURE = join(__dirname, '../fixtures/change-record-1.json')

test('a change record of version 1 opens whole', () => {
  expect(RecordFile.open(FIXTURE, ChangeRecord).data).toMatchObject(JSON.parse(readFileSync(FIXTURE, 'utf8')))
})

test('a record from a later Slipway is refused, with the way out', () => {
  const folder = tempFolder({ 'later.json': '{ "version": 99 }' })
  expect(() => RecordFile.open(join(folder, 'later.json'), ChangeRecord)).toThrow('Update Slipway')
})
