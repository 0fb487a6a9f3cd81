import { createReadStream } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { Readable } from "node:stream";
import type { EvidenceFile } from "../../app/core/evidence/exchange.ts";
import { readFailure, readNamedFile } from "../open/read.ts";

/** Checks each path now, so that a slip is told before any work. A pipe can be read only once, and so is held whole. */
export const evidenceFiles = (paths: string[], read = readNamedFile): Promise<EvidenceFile[]> =>
  Promise.all(
    paths.map(async (path) => {
      const stats = await stat(path).catch(() => undefined);
      if (!stats?.isFile() || stats.size === 0) return new File([(await read(path)) as Uint8Array<ArrayBuffer>], path);
      await access(path, constants.R_OK).catch((error: unknown) => Promise.reject(readFailure(path, error)));
      // A recording may grow meanwhile, and each reading must see the same calls.
      const range = { end: stats.size - 1, highWaterMark: 2 ** 18 };
      return {
        name: path,
        stream: () =>
          Readable.toWeb(createReadStream(path, range), {
            strategy: { highWaterMark: 1 },
          }) as ReadableStream<Uint8Array>,
      };
    }),
  );
