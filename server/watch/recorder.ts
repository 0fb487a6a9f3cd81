import { appendFileSync, fchmodSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import {
  headerLine,
  isRecording,
  type TrafficLine,
  type VerdictLine,
} from "../../app/core/evidence/recording-lines.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";

const OWNER_ONLY = 0o600;

/** Opens a recording for appending, and starts this run's part of it. Refuses a file that holds anything else. */
export function openRecording(path: string, server: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(path, "a+", OWNER_ONLY);
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw new Error("it is not a regular file.");
    const textAt = (offset: number) => {
      const bytes = Buffer.alloc(200);
      return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, bytes.length, offset));
    };
    if (status.size > 0 && !isRecording(textAt(0))) throw new Error("it holds something other than a recording.");
    fchmodSync(descriptor, OWNER_ONLY);
    // A run that was killed may have left half a line.
    const lead = status.size > 0 && textAt(status.size - 1) !== "\n" ? "\n" : "";
    appendFileSync(descriptor, `${lead}${headerLine(Date.now(), server)}\n`);
    return descriptor;
  } catch (error) {
    throw new Problem(`Cannot record to ${path}: ${messageOf(error)}`);
  }
}

/** Appends lines, which are masked already, to a recording. */
export class Recorder {
  readonly #onFailure: (why: string) => void;
  #descriptor: number | undefined;

  constructor(descriptor: number | undefined, onFailure: (why: string) => void) {
    this.#descriptor = descriptor;
    this.#onFailure = onFailure;
  }

  get isOn(): boolean {
    return this.#descriptor !== undefined;
  }

  /** One write to a line, so that two watches can share a file. */
  write(line: TrafficLine | VerdictLine): void {
    if (this.#descriptor === undefined) return;
    try {
      appendFileSync(this.#descriptor, `${JSON.stringify(line)}\n`);
    } catch (error) {
      this.#descriptor = undefined;
      this.#onFailure(messageOf(error));
    }
  }
}
