import { expect, test } from "vitest";
import { nameOf, sourceIdOf } from "./identity.ts";
import type { SourceOrigin } from "./origin.ts";
import { lacksSecrets } from "./origin.ts";
import { secretsOf, withoutSecrets } from "./origin-secrets.ts";

const SECRET = "s3cret-value";
const url = "https://api.test/mcp";
const stdio = (args: string[], env?: Record<string, string>): SourceOrigin => ({
  kind: "mcp-stdio",
  program: { command: "npx", args, env },
});

test.each<SourceOrigin>([
  { kind: "url", url, headers: { Authorization: `Bearer ${SECRET}` } },
  { kind: "url", url, headers: { Cookie: `id=${SECRET}`, "X-Echo": SECRET } },
  { kind: "mcp-http", url: `${url}?api_key=${SECRET}` },
  { kind: "mcp-http", url, oauth: { clientId: "id", clientSecret: SECRET } },
  stdio(["server"], { ANY: SECRET }),
  stdio(["server", SECRET], { ANY: SECRET }),
  stdio(["server", "--token", SECRET]),
  stdio(["server", `postgres://ann:${SECRET}@db/shop`]),
])("the secret of %j is found and never kept", (origin) => {
  const kept = withoutSecrets(origin);
  expect(secretsOf(origin)).toContain(SECRET);
  expect(JSON.stringify(kept)).not.toContain(SECRET);
  expect([lacksSecrets(origin), lacksSecrets(kept)]).toEqual([false, true]);
});

test("a short value is hidden in its own field alone, and a plain variable is kept", () => {
  const origin = stdio(["--port", "1"], { DEBUG: "1", REGION: "eu-central-1" });
  expect(withoutSecrets(origin, [], ["REGION"])).toEqual(
    stdio(["--port", "1"], { DEBUG: "********", REGION: "eu-central-1" }),
  );
});

test("a path is kept although a variable holds it", () => {
  const file: SourceOrigin = { kind: "file", path: "/projects/shop/api.yaml" };
  const program = { command: "server", args: [], cwd: "/projects/shop", env: { ROOT: "/projects/shop" } };
  expect(withoutSecrets(file, ["/projects/shop"])).toEqual(file);
  expect(withoutSecrets({ kind: "mtp", program })).toEqual({
    kind: "mtp",
    program: { ...program, env: { ROOT: "********" } },
  });
});

test("an id depends on the place alone", () => {
  expect(sourceIdOf({ kind: "url", url })).toBe(sourceIdOf({ kind: "mcp-http", url, headers: { Cookie: "a" } }));
  expect(sourceIdOf(stdio(["a"], { KEY: "1" }))).toBe(sourceIdOf(stdio(["a"], { KEY: "2" })));
  expect(sourceIdOf(stdio(["a", "1"]))).not.toBe(sourceIdOf(stdio(["a", "2"])));
  expect(sourceIdOf({ kind: "file", path: "C:\\specs\\<b>/ü.yaml" })).toMatch(/^[a-z\d]+-[a-z\d]+$/);
  expect(nameOf(stdio(["-y", "@scope/weather", "/data"]))).toBe("weather");
  expect(nameOf(stdio(["/opt/weather/dist/index.js"]))).toBe("weather");
});
