// Where an API is, and how a caller proves who it is.
import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  mapValues,
  wordOf,
} from "../../json/value.ts";
import type { HttpTool, SecurityScheme, Server } from "../../model.ts";
import type { Parts } from "./parts.ts";

/** The servers that a description, path or operation names, or `undefined` if it names none. */
export function readServers(parts: Parts, owner: JsonObject): Server[] | undefined {
  const servers = parts.isSwagger
    ? swaggerServers(parts.root.value, owner)
    : asArray(owner.servers).filter(isObject).map(readServer);
  return servers.length > 0 ? servers : undefined;
}

function swaggerServers(root: JsonObject, owner: JsonObject): Server[] {
  const schemes = asArray(owner.schemes).filter((scheme) => scheme === "https" || scheme === "http");
  if (owner !== root && schemes.length === 0) return [];
  const [host, basePath = ""] = [asText(root.host), asText(root.basePath)];
  if (!host) return basePath.length > 1 ? [{ url: basePath }] : [];
  const url = `//${host}${basePath.replace(/\/$/, "")}`;
  // With no schemes, it is the one that the description itself came by.
  if (schemes.length === 0) return [{ url }];
  const safestFirst = schemes.sort().reverse();
  return safestFirst.map((scheme) => ({ url: `${scheme}:${url}` }));
}

const readServer = ({ url, description, variables }: JsonObject): Server => ({
  url: asText(url) ?? "/",
  description: asText(description),
  variables: isObject(variables) ? mapValues(variables, readVariable) : undefined,
});

function readVariable(value: Json) {
  const variable = asObject(value);
  return {
    default: asText(variable.default) ?? "",
    enum: Array.isArray(variable.enum) ? variable.enum.map(wordOf) : undefined,
    description: asText(variable.description),
  };
}

export const readSecurity = (requirements: Json | undefined): HttpTool["security"] =>
  asArray(requirements).map((schemes) => mapValues(asObject(schemes), (scopes) => asArray(scopes).map(wordOf)));

export function readSecuritySchemes(parts: Parts): Record<string, SecurityScheme> {
  const schemes = parts.isSwagger
    ? parts.members(parts.root, "securityDefinitions")
    : parts.members(parts.child(parts.root, "components"), "securitySchemes");
  return Object.fromEntries(
    schemes.map(([name, { value }]) => [name, { ...readScheme(value), description: asText(value.description) }]),
  );
}

function readScheme(scheme: JsonObject): SecurityScheme {
  const name = asText(scheme.type === "http" ? scheme.scheme : scheme.type) ?? "";
  const kind = name.toLowerCase();
  const location = (["header", "query", "cookie"] as const).find((place) => place === scheme.in);
  if (kind === "apikey" && location) return { type: "apiKey", name: asText(scheme.name) ?? "", in: location };
  if (kind === "basic") return { type: "basic" };
  if (kind === "bearer" || kind === "openidconnect") return { type: "bearer" };
  if (kind !== "oauth2") return { type: "other", name };
  const flows = asObject(scheme.flows);
  const clientFlow = asObject(scheme.flow === "application" ? scheme : flows.clientCredentials);
  const scopes = [scheme, ...Object.values(flows)].flatMap((flow) => Object.keys(asObject(asObject(flow).scopes)));
  return { type: "oauth2", tokenUrl: asText(clientFlow.tokenUrl), scopes: [...new Set(scopes)] };
}
