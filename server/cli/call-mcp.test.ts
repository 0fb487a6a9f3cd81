import { describe, expect, it } from "vitest";
import type { HttpTarget } from "../runners/mcp/model.ts";
import { rawArguments, rawTarget } from "../runners/mcp/testing/servers.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const toolsFile = (...names: string[]) =>
  `${folderWith({ "tools.json": names.map((name) => ({ name, inputSchema: { type: "object" } })) })}/tools.json`;
const server = (...tools: string[]) => ["--", process.execPath, ...rawArguments({ tools: toolsFile(...tools) })];

describe("calling a live MCP server", () => {
  it("prints a reply of 100 MB whole", async () => {
    const args = ["--tool", "large", "--args", '{"size":100000000}', "--json"];
    const { code, json } = await outshape(["call", ...args, ...server("large")]);
    expect([code, JSON.parse(json().raw).result.content[0].text.length]).toEqual([0, 100_000_000]);
  });

  it("ends an endless event with a finding", async () => {
    const { url } = (await rawTarget({ transport: "sse", tools: toolsFile("endless") })) as HttpTarget;
    const { code, json, stderr } = await outshape(["call", url, "--tool", "endless", "--json"]);
    expect([code, stderr, json().findings[0].rule]).toEqual([2, "", "reply-too-large"]);
  });

  it("spells out the terminal escapes in a name, a log and an error", async () => {
    const text = "\u001b]0;title\u0007\u009b2J";
    for (const args of [["list"], ["call", "--tool", "shout", "--args", JSON.stringify({ text })]]) {
      const { stdout, stderr } = await outshape([...args, ...server("shout", text)]);
      expect(stdout + stderr).toContain("\\u001b]0;title");
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });
});
