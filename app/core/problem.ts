export type Position = { line: number; column: number };

/** A failure whose message is written for the user. Any other error is a fault in Outshape. */
export class Problem extends Error {
  override readonly name = "Problem";
  /** Where a syntax error stands, counted from 1. The message names it too. */
  readonly position: Position | undefined;

  constructor(message: string, position?: Position) {
    super(message);
    this.position = position;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
