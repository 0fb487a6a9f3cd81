import { createTwoFilesPatch } from "diff";
import { cached } from "../../cached.ts";
import { childPointer, pointerKeys, valueAt } from "../../json/pointer.ts";
import { parseJson, stringifyJson } from "../../json/text.ts";
import { asObject, isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Place } from "../../model.ts";
import { Problem } from "../../problem.ts";
import { loadSource, type Reader, type Source, type SourceInput } from "../../sources/load.ts";
import { looksLikeJson } from "../../text/document.ts";
import { verdictOf } from "../../verdict/judge.ts";
import type { Fault, Judgement } from "../../verdict/model.ts";
import type { SchemaChange } from "../model.ts";
import { type Loosening, loosen } from "./loosen.ts";
import { applySplices, spliceFor } from "./patch.ts";

/** A change can uncover another fault, and two changes to one spot take a round each. */
const MOST_ROUNDS = 12;

/**
 * Loosens the user's own text until the reply passes or nothing more can be done. The verdict that comes back is that
 * of the changed text, read afresh, so it proves the change.
 */
export async function suggestChange(
  input: SourceInput,
  reader: Reader,
  judge: (source: Source) => Judgement,
): Promise<SchemaChange> {
  const reindented = looksLikeJson(input.text) && !/\n[ \t]/.test(input.text);
  const main = reindented ? `${stringifyJson(parseJson(input.text), 2)}\n` : input.text;
  /** By the text that a file had at first, since that is all that a reader and a source have in common. */
  const files = new Map<string, { name: string; text: string }>();
  const latest = (text: string) => files.get(text)?.text ?? text;
  const load = () => loadSource({ ...input, text: latest(main) }, async (address) => latest(await reader(address)));
  const steps: string[] = [];

  let source = await load();
  let judgement = judge(source);
  for (let round = 0; round < MOST_ROUNDS && judgement.outcome === "invalid"; round += 1) {
    const changes = changeFiles(source, judgement);
    if (changes.length === 0) break;
    for (const { name, before, after, done } of changes) {
      files.set([...files].find(([, file]) => file.text === before)?.[0] ?? before, { name, text: after });
      steps.push(...done);
    }
    source = await load();
    judgement = judge(source);
  }
  if (steps.length === 0) throw new Problem("No small change to the schema makes room for this reply.");
  const diff = [...files].map(([before, { name, text }]) => unifiedDiff(name, before, text)).join("");
  return { steps: [...new Set(steps)], diff, reindented, verdict: verdictOf(judgement) };
}

function changeFiles(source: Source, judgement: Judgement) {
  const byFile = new Map<string, { name: string; edits: ReturnType<typeof editsFor> }>();
  const touched = new Set<string>();
  for (const fault of mergeAlike(judgement.faults)) {
    const file = fault.at === undefined ? undefined : source.fileOf(fault.at);
    const edits = file ? editsFor(source, fault, judgement, file.pointer) : [];
    const spots = edits.map(({ pointer, key }) => childPointer(`${file?.name}#${pointer}`, key));
    if (!file || spots.some((spot) => touched.has(spot))) continue;
    for (const spot of spots) touched.add(spot);
    byFile.set(file.text, { name: file.name, edits: [...(byFile.get(file.text)?.edits ?? []), ...edits] });
  }
  return [...byFile].flatMap(([before, { name, edits }]) => {
    const splices = edits.flatMap((edit) => {
      const splice = spliceFor(before, edit);
      return splice ? { ...splice, step: edit.step } : [];
    });
    const { text: after, applied } = applySplices(before, splices);
    return after === before ? [] : { name, before, after, done: applied.map(({ step }) => step) };
  });
}

/** Faults of one keyword need one change between them. */
function mergeAlike(faults: Fault[]): Fault[] {
  const merged = new Map<string, Fault>();
  for (const fault of faults.filter(({ finding }) => finding.severity === "error")) {
    const key = `${fault.keyword} ${fault.finding.rule} ${fault.at}`;
    merged.set(key, { ...fault, pointers: (merged.get(key)?.pointers ?? []).concat(fault.pointers) });
  }
  return [...merged.values()];
}

function editsFor(
  source: Source,
  { keyword, at = "", pointers, finding }: Fault,
  { value }: Judgement,
  pointer: string,
) {
  const schema = source.valueAt(at);
  if (keyword === undefined || !isObject(schema)) return [];
  const byName = new Map<string, Json[]>();
  for (const place of pointers) {
    const values = cached(byName, pointerKeys(place).at(-1) ?? "", () => []);
    const found = valueAt(value, place);
    if (found !== undefined) values.push(found);
  }
  const values = [...byName.values()].flat();
  const breach = { keyword, rule: finding.rule, schema, values, byName, nullWord: nullWordOf(source) };
  return loosen(breach).map((loosening) => editOf(loosening, schema, pointer, at));
}

function editOf(loosening: Loosening, schema: JsonObject, pointer: string, at: Place) {
  const { inside, step } = loosening;
  const where = {
    holder: inside ? asObject(schema[inside]) : schema,
    pointer: inside ? childPointer(pointer, inside) : pointer,
  };
  return { ...loosening, ...where, step: `${step} in ${nameOf(at)}.` };
}

function nullWordOf({ catalog }: Source): "nullable" | "x-nullable" | undefined {
  if (catalog.kind !== "openapi") return undefined;
  return catalog.format.startsWith("Swagger") ? "x-nullable" : /\b3\.0/.test(catalog.format) ? "nullable" : undefined;
}

/** A schema by its nearest name and the fields that lead on from there: `Pet.owner`. */
function nameOf(at: Place): string {
  const keys = pointerKeys(at);
  const start = keys.findLastIndex(
    (key, index) =>
      /^(\$defs|definitions|schemas)$/.test(keys[index - 1] ?? "") ||
      (/^(outputSchema|schema)$/.test(key) && keys[index - 1] !== "properties"),
  );
  const fields = keys
    .slice(start + 1)
    .flatMap((key, index, rest) => (rest[index - 1] === "properties" ? `.${key}` : key === "items" ? "[]" : []));
  return ((keys[start] ?? "") + fields.join("")).replace(/^\./, "") || "the schema";
}

function unifiedDiff(name: string, before: string, after: string): string {
  const file = name.replace(/\p{Cc}/gu, " ");
  const patch = createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, { context: 3 });
  return patch.slice(patch.indexOf("--- "));
}
