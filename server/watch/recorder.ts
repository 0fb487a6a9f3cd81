import { appendFileSync, fchmodSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { tryParseJson } from "../../app/core/json/text.ts";
import { headerLine, isRecording, type TrafficLine, type VerdictLine } from "../../app/core/mcp/recording.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { createMask, maskJsonText } from "../../app/core/secrets/mask.ts";

const OWNER_ONLY = 0o600;
const MOST_SECRETS = 2000;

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

/** Appends lines to a recording, and hides the secrets that it has been told of. */
export class Recorder {
  readonly #secrets = new Set<string>();
  readonly #onFailure: (why: string) => void;
  #descriptor: number | undefined;
  #mask = (text: string) => text;

  constructor(descriptor: number | undefined, onFailure: (why: string) => void) {
    this.#descriptor = descriptor;
    this.#onFailure = onFailure;
  }

  get isOn(): boolean {
    return this.#descriptor !== undefined;
  }

  mask(text: string): string {
    return this.#mask(text);
  }

  learn(secrets: string[]): void {
    const before = this.#secrets.size;
    for (const secret of secrets) this.#secrets.add(secret);
    if (this.#secrets.size === before) return;
    // The first are those that the server was started with, and stay.
    if (this.#secrets.size > MOST_SECRETS) this.#secrets.delete([...this.#secrets][MOST_SECRETS / 2] ?? "");
    this.#mask = createMask(this.#secrets);
  }

  /** One write to a line, so that two watches can share a file. */
  write(line: TrafficLine | VerdictLine): void {
    if (this.#descriptor === undefined) return;
    const masked =
      "text" in line ? { text: this.#maskEntry(line.text) } : { summary: line.summary && this.mask(line.summary) };
    try {
      appendFileSync(this.#descriptor, `${JSON.stringify({ ...line, ...masked })}\n`);
    } catch (error) {
      this.#descriptor = undefined;
      this.#onFailure(messageOf(error));
    }
  }

  /** A secret may stand in a number, and the message must still be JSON. */
  #maskEntry(text: string): string {
    const masked = this.mask(text);
    return masked === text || tryParseJson(masked) !== undefined ? masked : maskJsonText(text, [...this.#secrets]);
  }
}
