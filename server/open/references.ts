import { Problem } from "../../app/core/problem.ts";
import type { Reader } from "../../app/core/sources/load.ts";
import { diskReader } from "./disk-policy.ts";

const DOWNLOADS_AT_ONCE = 16;

export type Policy = {
  /** Set only for a description that was opened by its path. */
  disk?: { mainFile: string; root?: string };
  /** Set only for a fetched one: its own origin, and the headers that belong to each origin. */
  web?: { origin: string; headersFor(url: URL): Record<string, string> };
  /** A name allows all of a host's ports, and `name:port` only that one. */
  allowHosts?: string[];
  signal?: AbortSignal;
};

/** Reads the files that a description refers to, and notes the hosts that it was refused. */
export type References = { read: Reader; refusedHosts: Set<string> };

function isAllowed(url: URL, hosts: string[]): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return hosts.some((host) => [url.hostname, `${url.hostname}:${port}`, url.origin].includes(host.toLowerCase()));
}

/** Runs at most `most` jobs at a time. */
function limiter(most: number) {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async <T>(job: () => Promise<T>): Promise<T> => {
    if (running < most) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = waiting.pop();
      if (next) next();
      else running--;
    }
  };
}

export function referencesUnder({ disk, web, allowHosts = [], signal }: Policy): References {
  const refusedHosts = new Set<string>();
  const readDisk = disk && diskReader(disk.mainFile, disk.root);
  const inTurn = limiter(DOWNLOADS_AT_ONCE);

  function headersFor(url: URL): Record<string, string> {
    if (url.origin === web?.origin || isAllowed(url, allowHosts)) return web?.headersFor(url) ?? {};
    refusedHosts.add(url.host);
    throw new Problem(`Nothing is fetched from ${url.host} without your leave. Give it with --allow-host ${url.host}.`);
  }

  async function read(address: string): Promise<string> {
    signal?.throwIfAborted();
    if (/^https?:/i.test(address) && URL.canParse(address)) {
      const { download, statusProblem } = await import("./download.ts");
      const result = await inTurn(() => download(new URL(address), { headersFor, signal }));
      if (!result.bytes) throw statusProblem(result);
      return new TextDecoder().decode(result.bytes);
    }
    if (!readDisk) throw new Problem("Only a description that was opened by its path reads files from the disk.");
    if (!/^file:/i.test(address)) throw new Problem("Only file, http and https addresses can be read.");
    return readDisk(address);
  }
  return { read, refusedHosts };
}
