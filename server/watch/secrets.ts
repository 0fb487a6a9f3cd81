import { variableSecrets } from "../../app/core/secrets/variables.ts";
import type { McpOrigin } from "../../app/core/wire/origin.ts";
import { secretsOf } from "../../app/core/wire/origin-secrets.ts";

/** A program gets all of the watch's environment, and nothing says which variables the client's config added. */
export function secretsAround(origin: McpOrigin): string[] {
  const inherited = origin.kind === "mcp-stdio" ? Object.entries(process.env) : [];
  return [...secretsOf(origin), ...inherited.flatMap(([name, value = ""]) => variableSecrets(name, value))];
}
