/**
 * An agent began its work and came to no answer: it crashed, was killed, met its job's limit or broke its rules. A
 * fresh one may well do better. `reason` is the message without its advice.
 */
export class CutOff extends Error {
  constructor(
    message: string,
    readonly reason = message,
  ) {
    super(message)
  }
}

/** A command of the repository's lost its terminal or was stopped from outside, so it has neither passed nor failed. */
export class CommandCutOff extends Error {}
