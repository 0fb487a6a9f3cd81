// Parameters, compared as they are sent.
import { joinPairs, pairsOf, verbatim, wordOf } from "../call/styles.ts";
import { type Json, own } from "../json/value.ts";
import type { HttpTool, Parameter } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { viewOf } from "../sources/select.ts";
import { type Change, change, type Section, type Sections, type Side, withRoot } from "./comparison.ts";
import type { Operation } from "./operations.ts";
import { PLACEHOLDER } from "./urls.ts";

/** A parameter with its converted schema. */
type Sent = Parameter & { value: Schema; shape: SchemaObject; wireName: string };

export function argumentsOf({ source, tool }: Operation, mediaType?: string) {
  const view = viewOf(source, { tool: tool.id, side: "input", mediaType }) as SchemaView;
  return { view, schemaOf: (key: string) => own((view.root as SchemaObject).properties, key) ?? true };
}

function wireNameOf({ path }: HttpTool, { name, in: location }: Parameter): string {
  if (location === "path") return `path ${path.match(PLACEHOLDER)?.indexOf(`{${name}}`)}`;
  return `${location} ${location === "header" ? name.toLowerCase() : name}`;
}

/** An exploded object is sent as its fields, so it stands for them where the other version has no such parameter. */
function sentBy(operation: Operation, other: HttpTool): Sent[] {
  const { view, schemaOf } = argumentsOf(operation);
  const sent = (parameter: Parameter, value: Schema): Sent => ({
    ...parameter,
    value,
    shape: shapeOf(view, value).schema,
    wireName: wireNameOf(operation.tool, parameter),
  });
  return operation.tool.parameters.flatMap((parameter) => {
    const whole = sent(parameter, schemaOf(parameter.key));
    const { properties, required = [] } = whole.shape;
    const isSpread =
      parameter.in === "query" && parameter.style === "form" && parameter.explode && !parameter.mediaType;
    if (!isSpread || !properties || other.parameters.some(({ key }) => key === parameter.key)) return whole;
    return Object.entries(properties).map(([name, value]) =>
      sent({ ...parameter, key: name, name, required: parameter.required && required.includes(name) }, value),
    );
  });
}

export function compareParameters(old: Operation, now: Operation, side: Side, sections: Sections): Section[] {
  const [olds, news] = [sentBy(old, now.tool), sentBy(now, old.tool)];
  if (olds.length + news.length === 0) return [];
  const changes: Change[] = [];
  for (const a of olds) {
    const b = news.find(({ wireName }) => wireName === a.wireName) ?? news.find(({ key }) => key === a.key);
    if (!b) continue;
    a.key = b.key;
    const [sender, receiver] = side === "input" ? [a, b] : [b, a];
    const move = describeMove(a, b, sender);
    if (move) changes.push(change("error", "parameter-changed", `\`${b.key}\` ${move}`, b.schema));
    else if (isJoined(sender) && receiver.shape.type === "string") {
      const text = `\`${b.key}\` changed from ${a.shape.type} to ${b.shape.type}, and is still sent as one word`;
      changes.push(change("info", "type-changed", text, b.schema));
      // What a pattern or a length makes of the joined items cannot be told.
      const { type, enum: values, pattern, format, maxLength } = receiver.shape;
      sender.value = (values ?? pattern ?? format ?? maxLength) === undefined ? receiver.value : { type };
    }
  }
  // Left open, since a server passes over a parameter that it no longer knows.
  const viewWith = (operation: Operation, parameters: Sent[]) =>
    withRoot(argumentsOf(operation).view, {
      $at: operation.tool.at,
      type: "object",
      properties: Object.fromEntries(parameters.map(({ key, value }) => [key, value])),
      required: parameters.filter(({ required }) => required).map(({ key }) => key),
    });
  // One that is sent as content, such as JSON, keeps its types.
  const asContent = new Set([...olds, ...news].flatMap(({ key, mediaType }) => (mediaType ? key : [])));
  const sectionOf = (carrier: "text" | "json", changes: Change[]) => {
    const isCarried = ({ key }: Sent) => asContent.has(key) === (carrier === "json");
    const [before, after] = [viewWith(old, olds.filter(isCarried)), viewWith(now, news.filter(isCarried))];
    return sections.of("Input", side, before, after, { changes, carrier });
  };
  return [sectionOf("text", changes), ...(asContent.size > 0 ? [sectionOf("json", [])] : [])];
}

function written(parameter: Parameter, value: Json): string {
  return parameter.in === "path" || parameter.in === "header"
    ? wordOf("p", value, parameter, verbatim)
    : joinPairs(pairsOf("p", value, parameter, verbatim), "&");
}

const isJoined = (sent: Sent) =>
  sent.shape.type === "array" && !sent.mediaType && !written(sent, ["a", "b"]).includes("&");

function describeMove(a: Sent, b: Sent, { shape }: Sent): string | undefined {
  if (a.in !== b.in) return `moved from the ${a.in} to the ${b.in}`;
  const branches = [shape, ...(shape.anyOf ?? []), ...(shape.oneOf ?? [])];
  const may = (type: string) => branches.some((each) => typeof each === "object" && each.type?.includes(type as never));
  const samples: Json[] = ["a"];
  if (may("array")) samples.push(shape.maxItems === 1 ? ["a"] : ["a", "b"]);
  if (may("object") || shape.properties) samples.push({ a: "b", c: "d" });
  if (a.mediaType === b.mediaType && (a.mediaType || samples.every((value) => written(a, value) === written(b, value))))
    return undefined;
  // A text that takes the joined items has no style of its own.
  if (!b.mediaType && a.in !== "path" && isJoined(a) && b.shape.type === "string") return undefined;
  const style = ({ mediaType, style, explode }: Parameter) => mediaType ?? `${style}${explode ? ", exploded" : ""}`;
  return `is now written as ${style(b)}, not ${style(a)}`;
}
