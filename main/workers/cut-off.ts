/** A job came to no usable answer. Callers tell the ways apart by their classes. `reason` is the cause, with no advice. */
export abstract class JobFailure extends Error {
  constructor(
    message: string,
    readonly reason = message,
  ) {
    super(message)
  }
}

/** An agent began its work, and crashed, was killed, met its job's limit or broke its rules. A fresh one may do better. */
export class CutOff extends JobFailure {}

/** A command of the repository's lost its terminal or was stopped from outside, so it has neither passed nor failed. */
export class CommandCutOff extends Error {}
