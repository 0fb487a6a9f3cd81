// Where a sweep's calls go. It is one place, so that the user can see it before the first request.

import type { CallSettings } from "../call/model.ts";
import { destinationOf, settingsOfOrigin } from "../call/settings.ts";
import { shellWords } from "../call/shell.ts";
import { Problem } from "../problem.ts";
import type { SourceOrigin } from "../wire/origin.ts";
import type { ToolPlan } from "./plan.ts";

/** `name` may hold secrets, as a command's words do. */
export type Destination = { name: string; isLocal: boolean };

const isLoopback = ({ hostname }: URL) => /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);

const atUrl = (url: URL): Destination => ({
  name: `${url.origin}${url.pathname.replace(/\/$/, "")}`,
  isLocal: isLoopback(url),
});

/** Skips the operations that name another host than most do. Throws a `Problem` when there is nowhere to call. */
export function settleDestination(plans: ToolPlan[], origin: SourceOrigin, chosen: CallSettings): Destination {
  const settings = { ...chosen, ...settingsOfOrigin(origin) };
  if (origin.kind === "mcp-http") return atUrl(new URL(origin.url));
  const program = origin.kind === "mcp-stdio" ? origin.program : settings.program;
  if (program)
    return { name: origin.demo ? "the demo" : shellWords([program.command, ...program.args]), isLocal: true };
  const kind = plans[0]?.tool.kind;
  if (kind === "mcp") throw new Problem("This is a saved tool list. Open the live server to sweep it.");
  if (kind === "mtp")
    throw new Problem("This file describes an MTP program. Name the program too, as in: --mtp -- ./notes");

  const callable = plans.filter(({ isImpossible }) => !isImpossible);
  const urls = callable.map(({ tool }) => destinationOf(tool, settings) as URL);
  const counts = new Map<string, number>();
  for (const { origin: host } of urls) counts.set(host, (counts.get(host) ?? 0) + 1);
  const [main] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];
  const url = urls.find(({ origin: host }) => host === main);
  if (!url) throw new Problem("This source has no tool to call.");
  for (const [index, plan] of callable.entries()) {
    const host = urls[index]?.origin;
    if (host !== main && plan.role !== "skip")
      Object.assign(plan, { role: "skip", isImpossible: true, reason: `It is served by another host, ${host}.` });
  }
  return atUrl(url);
}
