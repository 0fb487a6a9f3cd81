// What one judged reply needs of the source.

import { maskedArguments } from "../evidence/mask.ts";
import { valueAt } from "../json/pointer.ts";
import { asObject, isObject, type Json } from "../json/value.ts";
import type { HttpTool, McpTool, Tool } from "../model.ts";
import type { SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { isMasked, MASK } from "../secrets/mask.ts";
import type { Masker } from "../secrets/masker.ts";
import { findTool } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { essenceOf } from "../text/media-type.ts";
import { preview } from "../text/phrases.ts";
import type { Spot } from "../verdict/explain/failure.ts";
import { forEachFailure } from "../verdict/explain/find-failures.ts";
import { mediaTypeOf } from "../verdict/head.ts";
import type { Matcher } from "../verdict/matcher.ts";
import { payloadOf, valuesOfReply } from "../verdict/read.ts";
import type { Remedy } from "./mends/mend.ts";
import { OUTPUT_SCHEMA, OutputSchemaMend, UNSTRUCTURED } from "./mends/output-schema.ts";
import { type HttpHead, mediaTypeRemedy, statusRemedy } from "./mends/responses.ts";
import type { Plan } from "./plan.ts";
import { type Need, needsOf } from "./remedies.ts";
import type { Judged } from "./replies.ts";
import type { Seen } from "./samples.ts";

export type Gathering = { source: Source; plan: Plan; masker: Masker; infers: boolean };

export function gather(judged: Judged, gathering: Gathering): void {
  const { toolId, judgement, contract, matcher, reply } = judged;
  if (judgement.outcome === "valid") return;
  const { source, plan, masker } = gathering;
  const { head } = reply.exchange;
  const tool = toolId === undefined ? undefined : findTool(source, toolId);
  const mask = (value: Json, view?: SchemaView) =>
    once(() => {
      // A reply may echo a secret that only its request shows to be one.
      maskedArguments(masker, reply.exchange, source, tool);
      masker.reply(reply.exchange, contract);
      return masker.value(value, view);
    });
  const whole = (remedy: Remedy, value: Json, name?: string) => {
    const seen = { value, name, masked: mask(value) };
    const example = () => ({ toolId, pointer: "", value: value === null ? undefined : preview(seen.masked(), 120) });
    return plan.add(remedy, { reply, toolId, seen, example, isUnderUnion: () => false });
  };

  if (tool?.kind === "http" && head.kind === "http" && contract.findings.length > 0) {
    const remedy = undocumented(source, tool, head, judged);
    const type = judged.text === "" ? undefined : essenceOf(mediaTypeOf(head) ?? "application/json");
    const values = valuesOfReply(head, judged.text);
    if (remedy) for (const value of values.length > 0 ? values : [null]) whole(remedy, value, type);
  } else if (tool?.kind === "mcp" && judgement.noSchema && !contract.schema) {
    const result = asObject(judgement.envelope);
    const value = (judgement.envelope === undefined ? judgement.value : payloadOf(result)) ?? null;
    const isStructured = isObject(judgement.value);
    if (gathering.infers && plan.round === 0) whole(schemaRemedy(tool), value, isStructured ? undefined : UNSTRUCTURED);
  } else if (matcher && judgement.value !== undefined) {
    const seen = { value: judgement.value, masked: mask(judgement.value, matcher.view) };
    const inferred = tool && plan.find(OUTPUT_SCHEMA, tool.at)?.mend;
    if (inferred instanceof OutputSchemaMend && (inferred.learn(seen) || plan.grew)) plan.grew = true;
    else gatherFailures(judged, matcher, seen, tool, gathering);
  }
}

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

const schemaRemedy = ({ id, at }: McpTool): Remedy => ({
  kind: OUTPUT_SCHEMA,
  at,
  isOwn: true,
  start: () => new OutputSchemaMend(id),
});

function undocumented(source: Source, tool: HttpTool, head: HttpHead, { contract }: Judged): Remedy | undefined {
  const has = (rule: string) => contract.findings.some((finding) => finding.rule === rule);
  if (has("undocumented-status")) return statusRemedy(source, tool, head);
  return has("undocumented-media-type") ? mediaTypeRemedy(source, tool, head, contract) : undefined;
}

function gatherFailures(
  judged: Judged,
  matcher: Matcher,
  root: Seen,
  tool: Tool | undefined,
  gathering: Gathering,
): void {
  const { source, plan, masker } = gathering;
  const { reply, toolId, contract } = judged;
  const { view } = matcher;
  const setting = { source, view, contract, tool };
  let last = "";
  function take({ remedy, spot, pointer, name }: Need): void {
    const { value } = spot;
    // What stood under a mask is unknown. Several parts of an `allOf` may refuse one value for one reason.
    const key = `${remedy.kind} ${remedy.at} ${pointer}`;
    if (key === last || (reply.exchange.head.masked && isMasked(value))) return;
    last = key;
    const maskedAt = (at: string) => (valueAt(root.value, at) === null ? null : (valueAt(root.masked(), at) ?? MASK));
    const example = () => ({
      toolId,
      pointer: masker.words(pointer),
      value: valueAt(root.value, pointer) === undefined ? undefined : preview(maskedAt(pointer), 120),
    });
    const seen = { value, name, masked: () => maskedAt(spot.pointer) };
    plan.add(remedy, { reply, toolId, seen, example, isUnderUnion: () => isUnderUnion(view, spot) });
  }
  forEachFailure(matcher, view.root, root.value, (failure) => needsOf(failure, setting).forEach(take));
}

function isUnderUnion(view: SchemaView, start: Spot): boolean {
  for (let spot: Spot | undefined = start; spot; spot = spot.parent) {
    const { schema, conflicts } = shapeOf(view, spot.outer);
    if (schema.anyOf || schema.oneOf || conflicts.length > 0) return true;
  }
  return false;
}
