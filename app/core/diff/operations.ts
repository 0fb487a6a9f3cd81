import { asObject, own } from "../json/value.ts";
import type { BodyContent, HttpTool } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import { contentFor } from "../sources/select-output.ts";
import { essenceOf } from "../text/media-type.ts";
import { listOf, quote } from "../text/phrases.ts";
import { type Aspect, type Change, change, type Section, type Sections, type Side, withRoot } from "./comparison.ts";
import { argumentsOf, compareParameters } from "./parameters.ts";
import { compareResponses, successorsOf } from "./responses.ts";
import type { Context, Version } from "./sources.ts";
import { areAlike } from "./written.ts";

export type Operation = Version<HttpTool>;

const NO_SCHEMAS = { parameters: [], body: undefined, outputs: [] };

export function compareOperations(old: Operation, now: Operation, { sections, moves, written }: Context) {
  const [a, b] = [old.tool, now.tool];
  // The user receives a webhook's request, and sends its response.
  const [request, response]: [Side, Side] = b.route ? ["input", "output"] : ["output", "input"];
  const moved = moves.compare(a, b);
  const changes = [...compareSecurity(old, now), ...moved];
  if (moved.length === 0 && a.id !== b.id && a.id !== a.route) {
    changes.push(change("warning", "id-changed", `was called ${quote(a.id)}, which generated clients use`, b.at));
  }
  const aspect = (key: keyof typeof NO_SCHEMAS, make: () => Section[]): Aspect => {
    const isListedAlike = written && a.path === b.path && areAlike(a[key], b[key]);
    return isListedAlike && schemaPlaces({ ...b, ...NO_SCHEMAS, [key]: b[key] }).every(written.isAlike) ? make : make();
  };
  const aspects = [
    aspect("parameters", () => compareParameters(old, now, request, sections)),
    aspect("body", () => compareBodies(old, now, request, sections)),
    aspect("outputs", () => compareResponses(old, now, response, sections)),
  ];
  return { changes, aspects };
}

/** The fields of a form are text. In a multipart body, a field that is an object is JSON. */
function isForm({ mediaType }: BodyContent, view: SchemaView): boolean {
  const holdsObjects = (field: Schema, depth = 0): boolean => {
    const { type, properties, items } = shapeOf(view, field).schema;
    return (
      type === "object" || properties !== undefined || (items !== undefined && depth === 0 && holdsObjects(items, 1))
    );
  };
  const essence = essenceOf(mediaType);
  if (essence !== "multipart/form-data") return essence === "application/x-www-form-urlencoded";
  return !Object.values(shapeOf(view, view.root).schema.properties ?? {}).some((field) => holdsObjects(field));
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
    const [next] = successorsOf(content, news, side);
    const label = olds.length > 1 ? `Request body (${content.mediaType})` : "Request body";
    if (next) {
      const [before, after] = [bodyView(old, content), bodyView(now, next)];
      const carrier = isForm(content, before) && isForm(next, after) ? "text" : "json";
      found.push(sections.of(label, side, before, after, { carrier }));
    } else changes.push(change("error", "media-type-removed", `can no longer be ${content.mediaType}`, at));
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
  if (refused) return [change("error", "security-changed", `now needs ${listOf(needs, "and")}`, now.tool.at)];
  const eased = after.find((has) => !before.some((way) => way.every((need) => has.includes(need))));
  const text = eased?.length ? `can now be called with ${listOf(eased, "and")}` : "no longer needs credentials";
  return eased ? [change("info", "security-changed", text, now.tool.at)] : [];
}
