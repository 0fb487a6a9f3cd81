import { childPointer } from "../json/pointer.ts";
import { own } from "../json/value.ts";
import type { Catalog, Finding, HttpTool } from "../model.ts";
import { didYouMean } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";

type HttpCatalog = Extract<Catalog, { kind: "openapi" }>;

export function httpFindings(catalog: HttpCatalog): Finding[] {
  const routes = new Map<string, string>();
  const unknownSchemes = new Set<string>();
  return catalog.tools.flatMap((tool) =>
    [
      ...sameRoute(tool, routes),
      ...unusedPathParameters(tool),
      ...undefinedSchemes(tool, catalog, unknownSchemes),
      ...noResponses(tool),
    ].map((finding) => ({ ...finding, toolId: tool.id })),
  );
}

/** gRPC gateways tell such routes apart by patterns that the description leaves out, so this is only a warning. */
function sameRoute({ route, at }: HttpTool, routes: Map<string, string>): Finding[] {
  const form = route?.replace(/\{[^}]*\}/g, "{}");
  if (route === undefined || form === undefined) return [];
  const earlier = routes.get(form);
  routes.set(form, earlier ?? route);
  if (earlier === undefined) return [];
  const message = `${route} differs from ${earlier} only in the names of its variables, so a request cannot tell them apart.`;
  return [{ rule: "repeated-route", severity: "warning", message, schemaPointer: at }];
}

function unusedPathParameters({ parameters, path, route, at }: HttpTool): Finding[] {
  const variables = [...path.matchAll(/\{([^}=]*)[^}]*\}/g)].map(([, name = ""]) => name);
  return parameters
    .filter(
      (parameter) =>
        route &&
        parameter.in === "path" &&
        !variables.includes(parameter.name) &&
        !path.includes(`{${parameter.name}}`),
    )
    .map(({ name }) => ({
      rule: "unused-path-parameter",
      severity: "error",
      message: `The path parameter ${quote(name)} does not occur in ${path}.`,
      hint: didYouMean(name, variables).trim() || undefined,
      schemaPointer: at,
    }));
}

/** A requirement at the top of the description reaches every operation, and is one cause. */
function undefinedSchemes(
  { security, at }: HttpTool,
  { securitySchemes }: HttpCatalog,
  reported: Set<string>,
): Finding[] {
  return security.flatMap(Object.keys).flatMap((name) => {
    // From OpenAPI 3.2, a requirement may name its scheme by a URI.
    if (own(securitySchemes, name) || reported.has(name) || /[/#]/.test(name)) return [];
    reported.add(name);
    return {
      rule: "undefined-security-scheme",
      severity: "error",
      message: `The security scheme ${quote(name)} is required, but is not defined.`,
      hint: didYouMean(name, Object.keys(securitySchemes)).trim() || undefined,
      schemaPointer: at,
    };
  });
}

function noResponses({ outputs, route, at }: HttpTool): Finding[] {
  if (outputs.length > 0 || !route) return [];
  const message = "This operation documents no response.";
  return [{ rule: "no-responses", severity: "warning", message, schemaPointer: childPointer(at, "responses") }];
}
