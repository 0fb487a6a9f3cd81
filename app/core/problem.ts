import type { Finding } from "./model.ts";

export type Position = { line: number; column: number };

/** A failure whose message is written for the user. Any other error is a fault in Outshape. */
export class Problem extends Error {
  override readonly name = "Problem";
  /** Where a syntax error stands, counted from 1. The message names it too. */
  readonly position: Position | undefined;
  /** What `--json` prints of it. Without any, the message is the one finding. */
  findings: Finding[] = [];

  constructor(message: string, position?: Position) {
    super(message);
    this.position = position;
  }

  withFindings(findings: Finding[]): this {
    this.findings = findings;
    return this;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
