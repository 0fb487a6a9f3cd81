import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isPlainVariable } from "../../app/core/mcp/variables.ts";
import type { McpOrigin } from "../../app/core/wire/origin.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";

/**
 * The server gets all of the watch's environment, and nothing says which variables the client's config added. So each
 * counts as a secret, unless it is a path or a well-known setting.
 */
export function secretsAround(origin: McpOrigin): string[] {
  if (origin.kind === "mcp-http") return secretsOf(origin);
  const inherited = Object.entries(process.env).flatMap(([name, value = ""]) =>
    isPlainVariable(name) || (isAbsolute(value) && existsSync(value)) ? [] : [value],
  );
  // Read as arguments too, for the password inside a database's URL.
  const parts = secretsOf({ kind: "mcp-stdio", program: { command: "", args: inherited } });
  return [...secretsOf(origin), ...inherited, ...parts];
}
