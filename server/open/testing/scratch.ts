import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { listen, shutDown } from "../../proxy/listen.ts";

/** A folder with these files, each text or a JSON value, that lasts for the test. Returns a joiner of paths in it. */
export function scratch(files: Record<string, unknown> = {}): (...parts: string[]) => string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "outshape-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return (...parts) => join(folder, ...parts);
}

/** A loopback server that lasts for the test. `seen` holds each request's method, path and authorization. */
export async function serve(listener: RequestListener): Promise<{ origin: string; host: string; seen: string[] }> {
  const seen: string[] = [];
  const server = createServer((request, response) => {
    seen.push([request.method, request.url, request.headers.authorization].filter(Boolean).join(" "));
    listener(request, response);
  });
  const origin = await listen(server, 0);
  onTestFinished(() => shutDown(server));
  return { origin, host: new URL(origin).host, seen };
}

/** A description with one operation, `get`, whose response has this schema. */
export const describing = (schema: unknown) => ({
  swagger: "2.0",
  info: { title: "Things", version: "1" },
  paths: { "/thing": { get: { operationId: "get", responses: { 200: { description: "", schema } } } } },
});
