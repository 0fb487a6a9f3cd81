import { nameOf } from "../../app/core/wire/identity.ts";
import type { DemoName, SourceOrigin } from "../../app/core/wire/origin.ts";
import { distPath } from "../dist-path.ts";
import { type OpenOptions, openRequest } from "./open.ts";
import type { Opened } from "./opened.ts";

async function openApiDemo(): Promise<Opened> {
  const { url, description, close } = await (await import("../demo/api.ts")).startDemoApi();
  return { origin: { kind: "url", url }, name: "", address: url, bytes: Buffer.from(description), close };
}

/** Each demo is an ordinary source of its kind, at this installation's path or on a free port. */
export async function openDemo(demo: DemoName, options: OpenOptions): Promise<Opened> {
  const program = { command: process.execPath, args: [distPath("server", `demo-${demo}.js`)] };
  const origin: SourceOrigin = { kind: demo === "mcp" ? "mcp-stdio" : "mtp", program };
  const opened = await (demo === "api" ? openApiDemo() : openRequest(origin, options));
  return { ...opened, origin: { ...opened.origin, demo }, name: nameOf({ kind: "demo", demo }) };
}
