import { memo } from "../cached.ts";
import { tryParseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import type { Bundle } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { essenceOf, isEventStream, isJsonLines, isJsonType } from "../text/media-type.ts";
import { preview } from "../text/phrases.ts";
import { type Assessment, assessValue, readJson, withoutSchema } from "./assessment.ts";
import { allowedTypes } from "./explain/describe.ts";
import { faultOf, isError } from "./fault.ts";
import type { Contract, JudgeOptions } from "./model.ts";
import { dataOfEvents, eventsIn, jsonOrText, linesIn } from "./read.ts";
import { repeatedKeys } from "./repeated-keys.ts";

const rootShape = (schema: Bundle) => shapeOf(viewOfBundle(schema), schema.root).schema;
export const rootTypes = (schema: Bundle | undefined): string[] =>
  schema ? allowedTypes(viewOfBundle(schema), schema.root) : [];

/** Reads an HTTP body or a program's stdout as its media type says, and holds it to the contract. */
export function assessBody(
  contract: Contract,
  mediaType: string | undefined,
  text: string,
  options: JudgeOptions,
): Assessment {
  const { schema } = contract;
  if (schema && rootShape(schema).format === "binary") return { faults: [] };
  if (mediaType && isEventStream(mediaType)) return assessEvents(contract, text, options);
  if (mediaType && isJsonLines(mediaType)) return assessLines(contract, text, options);

  // `itemSchema` says nothing of a body that is no sequence.
  if (contract.whole)
    return assessBody(
      { ...contract, schema: contract.whole, whole: undefined, eachItem: false },
      mediaType,
      text,
      options,
    );
  const isText = rootTypes(schema).includes("string");
  if (mediaType ? isJsonType(mediaType) : schema && !isText) {
    const read = readJson(text, contract.setting?.kind);
    if (!("value" in read)) return read;
    const assessment = assessValue(contract, read.value, options);
    if (assessment.unchecked !== undefined) return assessment;
    return { ...assessment, faults: [...assessment.faults, ...repeatedKeys(text, read.value)] };
  }
  const parsed = isText && mediaType ? undefined : tryParseJson(text);
  if (parsed !== undefined || isText) return assessValue(contract, parsed === undefined ? text : parsed, options);
  if (!schema) return { faults: [], ...withoutSchema("No schema describes this reply.") };
  return {
    faults: [],
    unchecked: `The reply is ${essenceOf(mediaType ?? "")}, which Outshape cannot hold to a JSON Schema.`,
  };
}

/** A schema that is no array describes each item, as descriptions older than OpenAPI 3.2 mean it. */
export function assessItems(
  contract: Contract,
  items: Json[],
  options: JudgeOptions & { content?: boolean },
): Assessment {
  const { schema, eachItem, whole } = contract;
  const isWhole = !schema || (!eachItem && rootTypes(schema).includes("array") && !items.every(Array.isArray));
  if (isWhole) return assessValue(contract, items, options);
  const ofItems = assessValue({ ...contract, schema: listOfItems(schema) }, items, options);
  if (!whole || rootTypes(whole).join() === "string") return ofItems;
  const ofWhole = assessValue({ ...contract, schema: whole }, items, options);
  const told = new Set(ofItems.faults.map(({ finding }) => finding.message));
  const more = ofWhole.faults.filter((fault) => isError(fault) && !told.has(fault.finding.message));
  return { ...ofItems, faults: [...ofItems.faults, ...more], unchecked: ofItems.unchecked ?? ofWhole.unchecked };
}

const listOfItems = memo((schema: Bundle): Bundle => ({ ...schema, root: { items: schema.root } }));

function assessLines(contract: Contract, text: string, options: JudgeOptions): Assessment {
  const lines = linesIn(text);
  const items = lines.map(tryParseJson);
  const broken = items.flatMap((item, index) => (item === undefined ? [index] : []));
  const assessment = assessItems(
    contract,
    items.map((item, index) => (item === undefined ? (lines[index] as string) : item)),
    options,
  );
  const [first] = broken;
  if (first === undefined) return assessment;

  const pointers = broken.map((index) => `/${index}`);
  const message = `An item is not JSON: ${preview(lines[first] ?? "")}.`;
  const notJson = faultOf(
    { rule: "not-json", severity: "error", message, hint: "Each line must be one whole JSON value." },
    pointers,
  );
  const blamed = new Set(pointers);
  const others = assessment.faults.filter(
    (fault) => fault.pointers.length === 0 || !fault.pointers.every((pointer) => blamed.has(pointer)),
  );
  return { ...assessment, faults: [notJson, ...others] };
}

function assessEvents(contract: Contract, text: string, options: JudgeOptions): Assessment {
  const { schema, eachItem } = contract;
  if (rootTypes(schema).join() === "string" && !eachItem) return assessValue(contract, text, options);
  const events = eventsIn(text);
  // In OpenAPI 3.2 an item is the event, whose data is text. Older descriptions describe the JSON in the data.
  if (eachItem || !schema) return assessItems(contract, events, { ...options, content: true });

  const root = rootShape(schema);
  const { properties = {} } = shapeOf(
    viewOfBundle(schema),
    (root.oneOf ?? root.anyOf)?.[0] ?? root.items ?? root,
  ).schema;
  const isEvent =
    "data" in properties && Object.keys(properties).every((key) => ["data", "event", "id", "retry"].includes(key));
  const isText = isEvent && rootTypes({ ...schema, root: properties.data ?? true }).includes("string");
  const items = !isEvent
    ? dataOfEvents(events)
    : events.map((event) => (isText ? event : { ...event, data: jsonOrText(String(event.data)) }));
  return assessItems(contract, items, { ...options, content: true });
}
