import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Payload } from "../../app/core/call/model.ts";
import { LIMITS } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";
import { quote } from "../../app/core/text/phrases.ts";

/** The bytes behind `{"$file": name}`. The page's files come with its request; only the command line reads the disk. */
export type Files = (name: string) => Promise<Uint8Array>;

export const bytesOf = async (payload: Payload, files: Files): Promise<Uint8Array> =>
  "file" in payload ? files(payload.file) : Buffer.from(payload.text);

export const filesIn =
  (folder: string): Files =>
  async (name) => {
    const path = resolve(folder, name);
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile()) throw new Problem(`There is no file ${quote(name)} to send.`);
    if (found.size > LIMITS.bytes)
      throw new Problem(`${quote(name)} is over the limit of ${LIMITS.bytes / 2 ** 20} MB.`);
    return readFile(path).catch(() => Promise.reject(new Problem(`The file ${quote(name)} cannot be read.`)));
  };
