import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const ENTRY = fileURLToPath(new URL("../../dist/server/outshape.js", import.meta.url));

const check = (tools: object[], ...options: string[]) =>
  spawnSync(process.execPath, [ENTRY, "check", "-", ...options], {
    input: JSON.stringify({ protocolVersion: "2025-11-25", tools }),
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
  });

const DOTTED = { name: "tide.get", inputSchema: { type: "object" } };

it("exits 1 on an error, and keeps a server's escapes out of the terminal", () => {
  const { status, stdout } = check([{ name: "\u001b[2Jtide", inputSchema: { type: "array" } }]);
  expect(status).toBe(1);
  expect(stdout).toContain("[mcp-root]");
  expect(stdout).toMatch(/0 of 1 tool .*\n[\s\S]*1 error, 1 warning\n$/);
  expect(stdout).not.toContain("\u001b");
});

it("makes a client's refusal an error only when asked for that client", () => {
  const plain = check([DOTTED], "--json");
  expect([plain.status, JSON.parse(plain.stdout).findings]).toEqual([0, []]);
  expect(JSON.parse(plain.stdout).portability.rules).toHaveProperty("openai-name");
  const asked = check([DOTTED], "--json", "--client", "openai", "--client", "gemini");
  expect([asked.status, JSON.parse(asked.stdout).findings]).toMatchObject([
    1,
    [{ rule: "openai-name", toolId: "tide.get" }],
  ]);
});

it("sums up the common clients, and the strict modes with --all", () => {
  const [plain, all] = [check([DOTTED]).stdout, check([DOTTED], "--all").stdout];
  expect(plain).toMatch(/\n {2}openai .* 1 refused\n/);
  expect(plain).not.toContain("openai-strict");
  expect(plain).toContain("--all adds the strict modes");
  expect(all).toMatch(/openai-strict .* the whole list fails over 1 tool\n/);
});

it("notes what the SDK clients refuse and the revision allows", () => {
  const { status, stdout } = check([{ ...DOTTED, execution: { taskSupport: "required" } }], "--json");
  expect([status, JSON.parse(stdout).findings]).toMatchObject([
    0,
    [{ rule: "sdk-client", severity: "info", message: expect.stringContaining("TypeScript SDK 1 would refuse") }],
  ]);
});

it("refuses an unknown client with the names that it knows", () => {
  const { status, stderr } = check([DOTTED], "--client", "opnai");
  expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "openai"?')]);
});
