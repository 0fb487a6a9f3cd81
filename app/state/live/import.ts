import { own } from "../../core/json/value.ts";
import { type FoundConfig, fillIn, type ImportableServer } from "../../core/mcp/client-config.ts";
import { variableSecrets } from "../../core/secrets/variables.ts";
import { proxyJson } from "../proxy/proxy.ts";
import { rememberSecrets } from "../secrets.ts";
import { requestNewSource } from "../sources/twins.ts";

export const findConfigs = (): Promise<FoundConfig[]> => proxyJson("/mcp/configs");

/** The proxy reads it, since only it knows the variables and folders that a config refers to. */
export function readConfig(text: string, folder: string): Promise<FoundConfig> {
  return proxyJson(`/mcp/configs?${new URLSearchParams({ folder })}`, { method: "POST", body: text });
}

/** `values` fill the server's blanks, by placeholder. */
export function startImported(
  server: Exclude<ImportableServer, { problem: string }>,
  values: Record<string, string>,
): Promise<string> {
  const entered = server.blanks.filter(({ secret }) => secret).map(({ placeholder }) => own(values, placeholder) ?? "");
  const inherited = Object.entries(server.variables).flatMap(([name, value]) => variableSecrets(name, value));
  const secrets = [...entered, ...inherited].filter(Boolean);
  rememberSecrets(secrets);
  return requestNewSource({
    ...fillIn(server.origin, (placeholder) => own(values, placeholder)),
    secrets,
    label: server.name,
  });
}
