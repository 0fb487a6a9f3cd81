// The user's work on disk: one owner-only file for each record, so that a save can harm no other record.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { removeDrafts, replaceFile } from "../replace-file.ts";

/** The layout's version. A file is its key as one line of JSON, and then its value. */
const LAYOUT = "v1";
const RECORD_NAME = /^[\da-f]{64}$/;
const LINE_FEED = 10;

const ifMissing =
  <T>(fallback: T) =>
  (error: NodeJS.ErrnoException): T => {
    if (error.code === "ENOENT") return fallback;
    throw error;
  };

export class Records {
  readonly #root: string;

  constructor(dataFolder: string) {
    this.#root = join(dataFolder, LAYOUT);
  }

  /** Clears up after a process that was killed while it saved. */
  async removeLitter(): Promise<void> {
    for (const name of await readdir(this.#root).catch(() => [])) await removeDrafts(join(this.#root, name));
  }

  read(collection: string, key: string): Promise<Buffer<ArrayBuffer> | undefined> {
    return this.#explained(async () => {
      const bytes = await readFile(this.#file(collection, key)).catch(ifMissing(undefined));
      return bytes?.subarray(bytes.indexOf(LINE_FEED) + 1);
    });
  }

  /** A file that something else has damaged is passed over, and left where it is. */
  list(collection: string): Promise<[key: string, text: string][]> {
    return this.#explained(async () => {
      const folder = this.#folder(collection);
      const records: [string, string][] = [];
      const names = (await readdir(folder).catch(ifMissing([]))).filter((name) => RECORD_NAME.test(name));
      const readSome = async () => {
        for (let name = names.pop(); name; name = names.pop()) {
          const text = await readFile(join(folder, name), "utf8").catch(ifMissing(""));
          const end = text.indexOf("\n");
          const key = keyIn(text.slice(0, end));
          if (key !== undefined) records.push([key, text.slice(end + 1)]);
        }
      };
      await Promise.all(Array.from({ length: 8 }, readSome));
      return records;
    });
  }

  /** The old value stays until the new one is wholly on the disk. */
  write(collection: string, key: string, value: Uint8Array): Promise<void> {
    return this.#explained(async () => {
      await mkdir(this.#folder(collection), { recursive: true, mode: 0o700 });
      const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(key)}\n`), value]);
      await replaceFile(this.#file(collection, key), bytes, { mode: 0o600 });
    });
  }

  remove(collection: string, key: string): Promise<void> {
    return this.#explained(() => rm(this.#file(collection, key), { force: true }));
  }

  /** Without a name, every collection. */
  clear(collection?: string): Promise<void> {
    return this.#explained(() =>
      rm(collection === undefined ? this.#root : this.#folder(collection), { recursive: true, force: true }),
    );
  }

  #folder(collection: string): string {
    if (!/^[a-z][a-z-]{0,39}$/.test(collection)) throw new Problem("A collection's name is a lower-case word.");
    return join(this.#root, collection);
  }

  /** Keys hold names from outside, so they never become part of a path. */
  #file(collection: string, key: string): string {
    return join(this.#folder(collection), createHash("sha256").update(key).digest("hex"));
  }

  async #explained<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Problem) throw error;
      const { code = "" } = error as NodeJS.ErrnoException;
      if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) throw new Problem(`There is no room left in ${this.#root}.`);
      throw new Problem(`The folder ${this.#root} cannot be used (${code || messageOf(error)}).`);
    }
  }
}

function keyIn(line: string): string | undefined {
  try {
    const key: unknown = JSON.parse(line);
    return typeof key === "string" ? key : undefined;
  } catch {
    return undefined;
  }
}
