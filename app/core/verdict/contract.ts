import { memo } from "../cached.ts";
import type { Content, Finding, HttpTool, Place } from "../model.ts";
import { bundleWithHeirs } from "../schema/lineage.ts";
import type { Bundle, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import { bundleOf, withDefiner } from "../schema/standalone.ts";
import { declaresNoBody, forbidsBody } from "../sources/output-schema.ts";
import { findSchema, findTool, viewAt } from "../sources/select.ts";
import { contentFor, outputsFor } from "../sources/select-output.ts";
import type { Source } from "../sources/source.ts";
import { CONTRADICTED, essenceOf, parameterFit, preferJson } from "../text/media-type.ts";
import { listOf } from "../text/phrases.ts";
import { mediaTypeOf } from "./head.ts";
import type { Contract, ReplyHead } from "./model.ts";
import { notationOf, settingOf } from "./setting.ts";

/** Each holds on to its compiled validator, of some 100 kB. */
const MOST_BUNDLES = 200;

/** The latest are kept, so that judging many replies of one tool compiles its schema once. */
const bundlerOf = memo((source: Source) => {
  const { kind, schemas } = source.catalog;
  const bundles = new Map<Place, Bundle>();
  const definitions = kind === "openapi" && {
    library: source.libraryAt(""),
    schemas,
    isSwagger: notationOf(source) === "swagger",
  };
  return (place: Place) => {
    const view = () => viewAt(source, place);
    const bundle =
      bundles.get(place) ??
      (definitions ? withDefiner(bundleWithHeirs(definitions, view()), view()) : bundleOf(view()));
    bundles.delete(place);
    bundles.set(place, bundle);
    if (bundles.size > MOST_BUNDLES) bundles.delete(bundles.keys().next().value as Place);
    return bundle;
  };
});

const bundleAt = (source: Source, place: Place | undefined) =>
  place === undefined ? undefined : bundlerOf(source)(place);

function promiseOf(source: Source, { mediaType, schema, itemSchema }: Content = {}) {
  const eachItem = itemSchema !== undefined;
  return {
    mediaType,
    schema: bundleAt(source, itemSchema ?? schema),
    eachItem,
    whole: bundleAt(source, eachItem ? schema : undefined),
  };
}

/** What a reply of a tool, or a value of a named schema, is held to. */
export function contractFor(source: Source, target: { tool: string } | { name: string }, head: ReplyHead): Contract {
  if ("name" in target)
    return {
      kind: "schema",
      schema: bundleAt(source, findSchema(source, target.name).at),
      setting: settingOf(source, undefined, head),
      findings: [],
    };
  const tool = findTool(source, target.tool);
  if (tool.kind === "http") return httpContract(source, tool, head);
  const { catalog } = source;
  const place = tool.outputs[0]?.schema;
  return {
    kind: tool.kind,
    toolId: tool.id,
    setting: settingOf(source, tool, head),
    protocol: catalog.kind === "mcp" ? catalog.protocol : undefined,
    ...promiseOf(source, tool.outputs[0]),
    written: tool.kind === "mcp" && place !== undefined ? source.valueAt(place) : undefined,
    broken: place === undefined ? undefined : brokenParts(source, place),
    findings: [],
  };
}

/** Holds an MCP tool to a schema from another source. */
export const borrowedContract = (toolId: string, view: SchemaView): Contract => ({
  kind: "mcp",
  toolId,
  schema: bundleOf(view),
  borrowed: true,
  setting: { kind: "mcp" },
  findings: [],
});

/** A client compiles a tool's schema whole, so one broken part spoils it wherever the reply goes. */
function brokenParts(source: Source, place: Place): Finding[] | undefined {
  const reasons = new Set<string | undefined>();
  forEachReached(viewAt(source, place), ({ $broken }) => reasons.add($broken));
  const findings = source
    .libraryAt(place)
    .findings()
    .filter(({ message }) => reasons.has(message));
  return findings.length > 0 ? findings : undefined;
}

function httpContract(source: Source, tool: HttpTool, head: ReplyHead): Contract {
  const status = head.kind === "http" ? String(head.status) : head.kind === "pasted" ? head.status : undefined;
  const sentType = mediaTypeOf(head);
  const outputs = outputsFor(tool, status);
  const matching = contentFor(outputs, sentType);
  const output = matching ?? preferJson(outputs);
  const hasNoBody = forbidsBody(tool, status);

  const findings: Finding[] = [];
  const undocumented = (rule: string, what: string, documented: (string | undefined)[]) => {
    const message = `The ${what} is not documented; expected ${listOf([...new Set(documented)].map(String), "or")}.`;
    findings.push({ rule, severity: "error", message, schemaPointer: `${tool.at}/responses` });
  };
  if (!output && tool.outputs.length > 0) {
    undocumented(
      "undocumented-status",
      `status ${status}`,
      tool.outputs.map((each) => each.status),
    );
  } else if (output && !matching && !hasNoBody) {
    undocumented(
      "undocumented-media-type",
      `media type ${essenceOf(sentType ?? "")}`,
      outputs.map((each) => each.mediaType),
    );
  } else if (matching?.mediaType && sentType && parameterFit(matching.mediaType, sentType) < CONTRADICTED) {
    const message = `The media type ${sentType} has other parameters than the documented ${matching.mediaType}, which it is judged as.`;
    findings.push({
      rule: "media-type-parameters",
      severity: "warning",
      message,
      schemaPointer: `${tool.at}/responses`,
    });
  }
  return {
    kind: "http",
    toolId: tool.id,
    setting: settingOf(source, tool, head),
    status: output?.status,
    ...promiseOf(source, output),
    bodiless: output && (hasNoBody || declaresNoBody(output)),
    headers: output?.headers
      // OpenAPI says to ignore a response header of this name.
      ?.filter(({ name }) => name.toLowerCase() !== "content-type")
      .map(({ name, required = false, schema }) => ({ name, required, schema: bundleAt(source, schema) })),
    findings,
  };
}
