import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { ENTRY } from "../../../e2e/support/launch.ts";
import { outshape } from "../../cli/testing/calling.ts";
import { rawArguments } from "./testing/servers.ts";

it("a log on a reply's line makes it invalid, for call and for watch alike", async () => {
  const server = ["--", process.execPath, ...rawArguments({ quirk: "glues" })];
  const { outcome, findings } = (await outshape(["call", "--tool", "good_count", "--json", ...server])).json();
  expect({ outcome, findings }).toMatchObject({ outcome: "invalid", findings: [{ rule: "stdout-log" }] });

  const input = ["initialize", "tools/list", "tools/call"]
    .map((method, id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params: { name: "good_count" } })}\n`)
    .join("");
  const env = { ...process.env, NO_COLOR: "1" };
  const { stderr } = spawnSync(process.execPath, [ENTRY, "watch", ...server], { input, env, encoding: "utf8" });
  expect(stderr).toMatch(/good_count: invalid, 1 fault\n.*"working\.\.\." to stdout on the same line/);
});
