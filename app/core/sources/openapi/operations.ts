import { asArray, asText } from "../../json/value.ts";
import type { HttpTool, Server } from "../../model.ts";
import { uniqueIds } from "../source.ts";
import { readSecurity, readServers } from "./access.ts";
import { readBody } from "./body.ts";
import { readOutputs } from "./contents.ts";
import { declaredParameters, readParameters, undeclaredVariables } from "./parameters.ts";
import type { Part, Parts } from "./parts.ts";

export const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);
const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"]);

type Operation = { method: string; path: string; isWebhook: boolean; pathItem: Part; operation: Part };

function operationsIn(parts: Parts, key: string): Operation[] {
  const isWebhook = key !== "paths";
  return parts.pathItems(key).flatMap(([path, pathItem]) => {
    const methods = Object.keys(pathItem.value).filter((name) => METHODS.has(name.toLowerCase()));
    return [
      ...methods.map((name) => [name.toUpperCase(), parts.child(pathItem, name)] as const),
      ...parts.members(pathItem, "additionalOperations"),
    ].flatMap(([method, operation]) => (operation ? [{ method, path, isWebhook, pathItem, operation }] : []));
  });
}

export function readOperations(parts: Parts, servers: Server[]): HttpTool[] {
  const operations = ["paths", "webhooks", "x-webhooks"].flatMap((key) => operationsIn(parts, key));
  const uses = new Map<string | undefined, number>();
  const idOf = ({ operation }: Operation) => asText(operation.value.operationId) || undefined;
  for (const id of operations.map(idOf)) uses.set(id, (uses.get(id) ?? 0) + 1);

  const takeId = uniqueIds();
  return operations.map((found) => {
    const written = idOf(found);
    const isRepeated = written !== undefined && uses.get(written) !== 1;
    const id = takeId(written && !isRepeated ? written : `${found.method} ${found.path}`);
    if (isRepeated) {
      const message = `The operationId ${JSON.stringify(written)} is repeated, so this operation goes by its route.`;
      parts.report(`${found.operation.at}/operationId`, message, { rule: "repeated-name", toolId: id });
    }
    return readOperation(parts, id, found, servers);
  });
}

function readOperation(parts: Parts, id: string, found: Operation, servers: Server[]): HttpTool {
  const { method, path, isWebhook, pathItem, operation } = found;
  const { summary, description, deprecated, tags, security } = operation.value;
  const declared = declaredParameters(parts, pathItem, operation);
  const variables = isWebhook ? [] : undeclaredVariables(parts, path, declared, operation);
  const body = readBody(parts, operation, declared);
  return {
    kind: "http",
    id,
    title: asText(summary ?? pathItem.value.summary),
    description: asText(description ?? pathItem.value.description),
    deprecated: deprecated === true || undefined,
    group: isWebhook ? "Webhooks" : asText(asArray(tags)[0]),
    changesThings: !SAFE_METHODS.has(method),
    at: operation.at,
    method,
    path,
    route: isWebhook ? undefined : `${method} ${path}`,
    parameters: readParameters(parts, [...variables, ...declared], body !== undefined),
    body,
    outputs: readOutputs(parts, operation),
    servers: readServers(parts, operation.value) ?? readServers(parts, pathItem.value) ?? servers,
    security: readSecurity(security ?? parts.root.value.security),
  };
}
