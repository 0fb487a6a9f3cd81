import { asObject } from "../../json/value.ts";
import { nearest } from "../../text/nearest.ts";
import { quote } from "../../text/phrases.ts";
import { type Draft, draftName } from "../dialect.ts";
import * as applicators from "./applicators.ts";
import * as assertions from "./assertions.ts";
import { readReference } from "./references.ts";
import { forgives, isOpenApi, report, type Site } from "./site.ts";

type Reader = assertions.Reader;
type Keyword = { read: Reader; since?: Draft; until?: Draft };

const each = (names: string, read: Reader, drafts?: Omit<Keyword, "read">) =>
  names.split(" ").map((name): [string, Keyword] => [name, { read, ...drafts }]);

const readAnything = assertions.annotation("a value", () => true);
/** Read elsewhere, or of no effect on what a schema accepts or shows. */
const skip: Reader = () => {};

const KEYWORDS = new Map<string, Keyword>([
  ...each("$ref", readReference),
  ...each("$recursiveRef", readReference, { since: 2019, until: 2019 }),
  ...each("$dynamicRef", readReference, { since: 2020 }),
  ...each("$defs definitions", applicators.readDefinitions),

  ...each("type", assertions.readType),
  ...each("enum", assertions.readEnum),
  ...each("const", assertions.readConst, { since: 6 }),
  ...each("required", assertions.readRequired),
  ...each("pattern", assertions.readPattern),
  ...each("multipleOf", assertions.readStep),
  ...each("uniqueItems", assertions.readFlag),
  ...each("minLength maxLength minItems maxItems minProperties maxProperties", assertions.readCount),
  ...each("minContains maxContains", assertions.readCount, { since: 2019 }),
  ...Object.entries({
    ...assertions.bounds("minimum", "exclusiveMinimum"),
    ...assertions.bounds("maximum", "exclusiveMaximum"),
  }).flatMap(([name, read]) => each(name, read)),

  ...each("properties", applicators.readProperties),
  ...each("patternProperties", applicators.readPatternProperties),
  ...each("items", applicators.readItems),
  ...each("allOf anyOf oneOf", applicators.readList),
  ...each("prefixItems", applicators.readList, { since: 2020 }),
  ...each("additionalProperties not", applicators.readSchema),
  ...each("contains propertyNames", applicators.readSchema, { since: 6 }),
  ...each("if then else", applicators.readSchema, { since: 7 }),
  ...each("unevaluatedProperties unevaluatedItems contentSchema", applicators.readSchema, { since: 2019 }),
  ...each("dependentRequired dependentSchemas", applicators.readDependencies, { since: 2019 }),
  ...each("dependencies", applicators.readDependencies, { until: 7 }),

  ...each("default", readAnything),
  ...each("examples", assertions.annotation("a list", Array.isArray)),
  ...each(
    "title description format contentEncoding contentMediaType",
    assertions.annotation("text", (value) => typeof value === "string"),
  ),
  ...each(
    "deprecated readOnly writeOnly",
    assertions.annotation("true or false", (value) => typeof value === "boolean"),
  ),
  ...each("$schema $id id $anchor $dynamicAnchor $recursiveAnchor $comment $vocabulary additionalItems", skip),
  ...each("example xml externalDocs name in collectionFormat allowEmptyValue enumNames", skip),
]);

const OPENAPI_WORDS = new Set(["nullable", "x-nullable", "discriminator"]);

/** Up to draft 7, these are all that a reader of the schema may take from beside `$ref`. */
const BESIDE_REF = new Set(
  "$ref $defs definitions title description default examples deprecated readOnly writeOnly".split(" "),
);

export function readKeywords(site: Site): void {
  const { raw, context } = site;
  const hidesSiblings = context.draft <= 7 && typeof raw.$ref === "string";
  for (const name of Object.keys(raw)) {
    const keyword = KEYWORDS.get(name);
    if (!keyword) noteUnknown(site, name);
    else if (hidesSiblings && !BESIDE_REF.has(name)) continue;
    else if (applies(site, name, keyword)) keyword.read(site, raw[name] ?? null, name);
  }
}

function applies(site: Site, name: string, { since = 4, until = 2020 }: Keyword): boolean {
  const { draft } = site.context;
  if ((since <= draft && draft <= until) || isOpenApi(site)) return true;
  const message = `"${name}" is not a keyword of ${draftName(draft)}`;
  if (draft > until && forgives(site, "draft-07")) {
    report(site, name, "repaired-slip", "warning", {
      message: `${message}. It is read as ${draftName(until)} reads it.`,
    });
    return true;
  }
  ignore(
    site,
    name,
    `${message}, so it has no effect.`,
    `Declare ${draftName(draft > until ? until : since)} in $schema.`,
  );
  return false;
}

function ignore(site: Site, name: string, message: string, hint: string): void {
  site.out.$ignored = [...(site.out.$ignored ?? []), name];
  report(site, name, "ignored-keyword", "warning", { message, hint });
}

function noteUnknown(site: Site, name: string): void {
  if (OPENAPI_WORDS.has(name)) {
    if (isOpenApi(site) || name === "discriminator" || site.raw[name] !== true) return;
    ignore(site, name, `"${name}" is a word of OpenAPI, and has no effect in JSON Schema.`, 'Add "null" to the type.');
  } else if (!name.startsWith("x-")) {
    const meant = name.length > 3 ? nearest(name, KEYWORDS.keys()) : undefined;
    if (meant) ignore(site, name, `${quote(name)} is not a keyword, so it has no effect.`, `Did you mean "${meant}"?`);
    else if (site.raw.type === "object" && !site.raw.properties && typeof asObject(site.raw[name]).type === "string")
      ignore(site, name, `${quote(name)} is not a keyword, so it has no effect.`, 'A field goes under "properties".');
  }
}
