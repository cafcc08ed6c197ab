import { join } from 'node:path'
import type { z } from 'zod'
import type { Places } from './places'
import { RecordFile } from './record-file'

/**
 * A small record that each change may have beside its own. It is for what is written while the change has no record, or
 * while a run holds that record and would write over it.
 */
export class SideRecord<Data extends { version: number }> {
  constructor(
    private readonly folder: string,
    private readonly schema: z.ZodType<Data>,
  ) {}

  read(places: Places, change: string): Readonly<Data> | undefined {
    return RecordFile.open(this.pathOf(places, change), this.schema)?.data
  }

  write(places: Places, change: string, data: Data): void {
    // This throws for a damaged one, which must not be overwritten.
    this.read(places, change)
    RecordFile.create(this.pathOf(places, change), data)
  }

  private pathOf(places: Places, change: string): string {
    return join(places.store, this.folder, `${change}.json`)
  }
}
