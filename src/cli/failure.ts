export const EXIT = { overBudget: 1, badInput: 2, bug: 3 } as const;

/** Ends a command with this message and no stack. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT.badInput) {
    super(message);
    this.exitCode = exitCode;
  }
}
