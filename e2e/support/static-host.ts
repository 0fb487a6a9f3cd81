import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getMimeType } from "hono/utils/mime";
import { test as base } from "./test.ts";

export const SUB_PATH = "/team/tools/outshape/";
const PAGE = new URL("../../dist/page/", import.meta.url);

/** Adds a host that serves the built page's files, with no proxy. */
export const test = base.extend<{ host: { address: string; missed: string[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const missed: string[] = [];
    const server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url ?? "", "http://host");
      const name = pathname.slice(SUB_PATH.length) || "index.html";
      const body = pathname.startsWith(SUB_PATH) && (await readFile(new URL(name, PAGE)).catch(() => undefined));
      if (!body) missed.push(pathname);
      response.writeHead(body ? 200 : 404, { "content-type": getMimeType(name) ?? "text/plain" }).end(body || "");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, missed });
    server.close();
  },
});
