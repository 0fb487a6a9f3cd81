import { readNamedFile, readStream } from "../open/read.ts";
import { clearLine } from "./progress-line.ts";

export function readStandardInput(): Promise<Uint8Array> {
  // The user may be about to type on the terminal that shows the progress.
  clearLine();
  return readStream("Standard input", process.stdin);
}

/** A file that the command line names; `-` is standard input. */
export const readInput = (path: string): Promise<Uint8Array> =>
  path === "-" ? readStandardInput() : readNamedFile(path);
