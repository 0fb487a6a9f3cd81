import { createReadStream, type Stats, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { checkSize } from "../../app/core/wire/size.ts";

/** Stops at the size limit, so that an endless stream ends in a message. */
export async function readStream(name: string, stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize(name, size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `undefined` when nothing can be found there, for whatever reason. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder, and a file is needed",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ELOOP: "its links form a loop",
};

export function readFailure(name: string, error: unknown): Problem {
  if (error instanceof Problem) return error;
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new Problem(`Could not read ${name}: ${reason}.`);
}

/** A file that the user named, which may be a pipe. */
export async function readNamedFile(path: string): Promise<Uint8Array> {
  try {
    const stats = statSync(path);
    checkSize(path, stats.size);
    return await (stats.isFile() ? readFile(path) : readStream(path, createReadStream(path)));
  } catch (error) {
    throw readFailure(path, error);
  }
}
