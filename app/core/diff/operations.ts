import { asObject, own } from "../json/value.ts";
import type { BodyContent, HttpTool, Parameter } from "../model.ts";
import type { SchemaObject, SchemaView } from "../schema/model.ts";
import { viewOf } from "../sources/select.ts";
import { contentFor } from "../sources/select-output.ts";
import { listOf, quote } from "../text/phrases.ts";
import { type Change, change, type Section, type Sections, type Side, withRoot } from "./comparison.ts";
import { compareResponses } from "./responses.ts";
import { fieldsOf } from "./sets/members.ts";
import { liveVariants } from "./sets/overlap.ts";
import type { Version } from "./sources.ts";

export type Operation = Version<HttpTool>;

const PLACEHOLDER = /\{[^}]*\}/g;

/** The names of path parameters never reach the wire. */
export const routeKey = ({ method, path }: HttpTool): string => `${method} ${path.replace(PLACEHOLDER, "{}")}`;

export function compareOperations(old: Operation, now: Operation, sections: Sections) {
  const [a, b] = [old.tool, now.tool];
  // The user receives a webhook's request, and sends its response.
  const [request, response]: [Side, Side] = b.route ? ["input", "output"] : ["output", "input"];
  const changes = compareSecurity(old, now);
  if (routeKey(a) !== routeKey(b)) {
    changes.push(change("error", "route-changed", `moved from ${a.method} ${a.path} to ${b.method} ${b.path}`, b.at));
  } else if (a.id !== b.id && a.id !== a.route) {
    changes.push(change("warning", "id-changed", `was called ${quote(a.id)}, which generated clients use`, b.at));
  }
  const parameters =
    a.parameters.length + b.parameters.length > 0 ? [compareParameters(old, now, request, sections)] : [];
  return {
    changes,
    sections: [
      ...parameters,
      ...compareBodies(old, now, request, sections),
      ...compareResponses(old, now, response, sections),
    ],
  };
}

function argumentsOf({ source, tool }: Operation, mediaType?: string) {
  const view = viewOf(source, { tool: tool.id, side: "input", mediaType }) as SchemaView;
  return { view, schemaOf: (key: string) => own((view.root as SchemaObject).properties, key) ?? true };
}

function wireName({ path }: HttpTool, { name, in: location }: Parameter): string {
  if (location === "path") return `path ${path.match(PLACEHOLDER)?.indexOf(`{${name}}`)}`;
  return `${location} ${location === "header" ? name.toLowerCase() : name}`;
}

function compareParameters(old: Operation, now: Operation, side: Side, sections: Sections): Section {
  const successorOf = (parameter: Parameter) =>
    now.tool.parameters.find((next) => wireName(now.tool, next) === wireName(old.tool, parameter)) ??
    now.tool.parameters.find((next) => next.key === parameter.key);
  const successors = new Map(old.tool.parameters.map((parameter) => [parameter, successorOf(parameter)]));
  // Left open, since a server passes over a parameter that it no longer knows.
  const [before, after] = [old, now].map((operation) => {
    const { view, schemaOf } = argumentsOf(operation);
    const keyOf = (parameter: Parameter) => (successors.get(parameter) ?? parameter).key;
    const { parameters, at } = operation.tool;
    const properties = Object.fromEntries(parameters.map((parameter) => [keyOf(parameter), schemaOf(parameter.key)]));
    const required = parameters.filter((parameter) => parameter.required).map(keyOf);
    return withRoot(view, { $at: at, type: "object", properties, required });
  });
  const section = sections.of("Input", side, before, after);
  for (const [a, b] of successors) {
    const text = b && describeMove(a, b, section);
    if (b && text) section.changes.push(change("error", "parameter-changed", `\`${b.key}\` ${text}`, b.schema));
  }
  return section;
}

function describeMove(a: Parameter, b: Parameter, { before }: Section): string | undefined {
  if (a.in !== b.in) return `moved from the ${a.in} to the ${b.in}`;
  const written = ({ mediaType, style, explode }: Parameter) => mediaType ?? `${style}${explode ? ", exploded" : ""}`;
  if (written(a) === written(b)) return undefined;
  const [root] = (before && liveVariants(before)) ?? [];
  const values = root && fieldsOf(root).named.get(b.key);
  const hasParts = values && liveVariants(values)?.some(({ type }) => type === "array" || type === "object");
  // A single value is written alike in most styles.
  const differs = hasParts || a.mediaType !== b.mediaType || (a.in === "path" && a.style !== b.style);
  return differs ? `is now written as ${written(b)}, not ${written(a)}` : undefined;
}

function bodyView(operation: Operation, content: BodyContent): SchemaView {
  const { view, schemaOf } = argumentsOf(operation, content.mediaType);
  const body = schemaOf("body");
  return withRoot(view, content.fields ? { ...asObject(body), additionalProperties: true } : body);
}

function compareBodies(old: Operation, now: Operation, side: Side, sections: Sections): Section[] {
  const [a, b, at] = [old.tool.body, now.tool.body, now.tool.at];
  const [olds, news] = [a?.contents ?? [], b?.contents ?? []];
  const changes: Change[] = [];
  const breaksIf = (breaking: Side) => (side === breaking ? "error" : "info");
  if (b?.required && !a?.required) changes.push(change(breaksIf("input"), "required-changed", "is now required", at));
  else if (b && !a) changes.push(change("info", "body-added", "was added", at));
  else if (a && !b) changes.push(change(side === "input" ? "warning" : "error", "body-removed", "was removed", at));
  else if (a?.required && !b?.required)
    changes.push(change(breaksIf("output"), "required-changed", "is no longer required", at));

  const found: Section[] = [];
  for (const content of a && b ? olds : []) {
    const next = contentFor(news, content.mediaType);
    const label = olds.length > 1 ? `Request body (${content.mediaType})` : "Request body";
    if (next) found.push(sections.of(label, side, bodyView(old, content), bodyView(now, next)));
    else changes.push(change("error", "media-type-removed", `can no longer be ${content.mediaType}`, at));
  }
  for (const { mediaType } of a ? news.filter((content) => !contentFor(olds, content.mediaType)) : []) {
    changes.push(change("info", "media-type-added", `can now be ${mediaType}`, at));
  }
  return changes.length > 0 ? [{ label: "Request body", leads: [], changes }, ...found] : found;
}

/** Every way in which a caller could sign in must still be enough. */
function compareSecurity(old: Operation, now: Operation): Change[] {
  const [before = [], after = []] = [old, now].map(({ source: { catalog }, tool }) =>
    (tool.security.length > 0 ? tool.security : [{}]).map((way) =>
      Object.entries(way).flatMap(([name, scopes]) => {
        const scheme = catalog.kind === "openapi" ? own(catalog.securitySchemes, name) : undefined;
        const credential =
          scheme?.type === "apiKey"
            ? `the ${scheme.in} ${scheme.name.toLowerCase()}`
            : `${scheme?.type ?? name} credentials`;
        return [credential, ...scopes.map((scope) => `the scope ${quote(scope)}`)];
      }),
    ),
  );
  const refused = before.find((had) => !after.some((way) => way.every((need) => had.includes(need))));
  const needs = after[0]?.filter((need) => !refused?.includes(need)) ?? [];
  return refused ? [change("error", "security-changed", `now needs ${listOf(needs, "and")}`, now.tool.at)] : [];
}
