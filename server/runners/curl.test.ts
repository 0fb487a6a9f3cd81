import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { curlCommand } from "../../app/core/call/curl.ts";
import type { HttpRequest } from "../../app/core/call/model.ts";
import { runCall } from "./run.ts";
import { type Arrival, listen, PNG, runContext } from "./testing/wire.ts";

const AWKWARD = "@a.png;type=x 'q' \"r\" $(echo s) \\ \n\x1b[0m é";
const MULTIPART: HttpRequest["headers"] = [["Content-Type", "multipart/form-data"]];

function essenceOf({ method, url, headers, body }: Arrival) {
  const boundary = /boundary=(.*)/.exec(headers["content-type"] ?? "")?.[1] ?? "no boundary";
  const [type, text] = [headers["content-type"] ?? "", body.toString("latin1")].map((each) =>
    each.replaceAll(boundary, ""),
  );
  return { method, url, type, text, authorization: headers.authorization, own: headers["x-own"] };
}

test
  .skipIf(process.platform === "win32" || !which.sync("curl", { nothrow: true }))
  .each<[string, string, Partial<HttpRequest>]>([
    ["brackets and dots in the path", "/a/../b?c[0]=1&d=2", { method: "GET" }],
    ["a head request", "/", { method: "HEAD" }],
    ["headers and a login", "/", { headers: [["X-Own", "'a' $(b)"]], basic: { username: "me", password: "a'b" } }],
    ["an empty header", "/", { headers: [["X-Own", ""]] }],
    ["text that looks like a file's name", "/", { headers: [["Content-Type", "text/plain"]], body: { text: AWKWARD } }],
    ["a file", "/", { method: "PUT", headers: [["Content-Type", "image/png"]], body: { file: "a.png" } }],
    [
      "text parts",
      "/",
      {
        headers: MULTIPART,
        body: {
          parts: [
            { name: "a", text: AWKWARD },
            { name: "b", text: AWKWARD, contentType: "application/json" },
          ],
        },
      },
    ],
    [
      "a file part",
      "/",
      {
        headers: MULTIPART,
        body: { parts: [{ name: "a", file: "a.png", filename: "a.png", contentType: "image/png" }] },
      },
    ],
  ])("the copied curl command sends what Outshape sends: %s", async (_, path, more) => {
  const folder = await mkdtemp(join(tmpdir(), "outshape-curl-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "a.png"), PNG);
  const { origin, arrivals } = await listen();
  const request: HttpRequest = { kind: "http", method: "POST", url: origin + path, headers: [], ...more };

  await runCall({ ...request, timeoutMs: 20_000, secrets: [] }, runContext());
  await promisify(execFile)("bash", ["-c", curlCommand(request, "posix")], {
    cwd: folder,
    env: { PATH: process.env.PATH },
  });
  const [ours, curls] = arrivals.map(essenceOf);
  expect(arrivals).toHaveLength(2);
  expect(curls).toEqual(ours);
});
