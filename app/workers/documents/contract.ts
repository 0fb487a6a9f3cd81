// Generated code, inferred schemas and mappings. Each generator is fetched when it is first used.
import type { SchemaRef } from "../../core/explore/names.ts";
import { stringifyJson } from "../../core/json/text.ts";
import type { Json } from "../../core/json/value.ts";
import { Problem } from "../../core/problem.ts";
import type { SchemaView } from "../../core/schema/model.ts";
import { viewOfSchema } from "../../core/schema/standalone.ts";
import { findTool, viewOf } from "../../core/sources/select.ts";
import type { ReplyHead } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

export type Language = "typescript" | "zod" | "json";
export type StoredReply = { head: ReplyHead; body: Blob };

/** The editor gets only the start of a long text, which would block the page. Copy and Download take it all. */
export type Code = { start: string; isCut: boolean; whole: Blob };

const MOST_SHOWN = 60_000;

function codeOf(text: string): Code {
  const isCut = text.length > MOST_SHOWN;
  return { start: isCut ? text.slice(0, MOST_SHOWN).replace(/\n.*$/, "") : text, isCut, whole: new Blob([text]) };
}

async function generate(view: SchemaView, name: string, language: Language): Promise<Code> {
  if (language === "json") return codeOf((await import("../../core/export/schema-text.ts")).schemaText(view));
  if (language === "zod") return codeOf((await import("../../core/export/zod.ts")).zodOf(view, name));
  return codeOf(await (await import("../../core/export/typescript.ts")).typeScriptOf(view, name));
}

/** Nothing where there is no schema. */
export async function codeFor({ sourceId, selector }: SchemaRef, language: Language): Promise<Code | undefined> {
  const view = viewOf(sourceById(sourceId), selector);
  return view && generate(view, "name" in selector ? selector.name : `${selector.tool} ${selector.side}`, language);
}

/** What `outshape types` prints. */
export async function typesModule(sourceId: string): Promise<Blob> {
  const { toolTypes } = await import("../../core/export/tool-types.ts");
  return new Blob([(await toolTypes(sourceById(sourceId))).code]);
}

async function samplesOf(replies: StoredReply[]): Promise<Json[][]> {
  const { samplesOfReply } = await import("../../core/infer/samples.ts");
  const samples: Json[][] = [];
  for (const { head, body } of replies) samples.push(samplesOfReply(head, await body.text()));
  return samples;
}

export async function inferFrom(replies: StoredReply[], toolId: string, language: Language) {
  const byReply = await samplesOf(replies);
  const samples = byReply.flat();
  const counts = { samples: samples.length, skipped: byReply.filter(({ length }) => length === 0).length };
  if (samples.length === 0) return { ...counts, code: undefined, isObject: false };
  const schema = (await import("../../core/infer/infer.ts")).inferSchema(samples);
  const code =
    language === "json"
      ? codeOf(`${stringifyJson(schema, 2)}\n`)
      : await generate(viewOfSchema(schema), `${toolId} output`, language);
  return { ...counts, code, isObject: schema.type === "object" };
}

const MOST_SUGGESTIONS = 50;

/** The best schemas of `schemasIds` for one tool, among those whose name holds `filter`. */
export async function suggest(
  sourceId: string,
  toolId: string,
  schemasIds: string[],
  replies: StoredReply[],
  filter: string,
) {
  const { suggestSchemas } = await import("../../core/export/suggest.ts");
  const source = sourceById(sourceId);
  const siblings = source.catalog.tools.map(({ id }) => id);
  const byReply = await samplesOf(replies);
  const all = schemasIds.flatMap((schemasId) =>
    suggestSchemas(sourceById(schemasId), findTool(source, toolId).id, siblings, byReply.flat()).map((each) => ({
      ...each,
      schemasId,
    })),
  );
  const matching = all.filter(({ target }) => target.toLowerCase().includes(filter.trim().toLowerCase()));
  return {
    suggestions: matching.sort((a, b) => b.score - a.score).slice(0, MOST_SUGGESTIONS),
    /** Which of the replies hold JSON to judge. */
    usable: byReply.map(({ length }) => length > 0),
  };
}

const mapping = () => import("../../core/export/mapping.ts");

/** As text, which keeps the digits of its numbers. */
export async function mappedContractText(schemasId: string, toolId: string, targets: string[]): Promise<string> {
  return stringifyJson((await mapping()).contractOfMapping(sourceById(schemasId), toolId, targets));
}

export async function selectorFor(schemasId: string, target: string) {
  return (await mapping()).selectorOfTarget(sourceById(schemasId), target);
}

/** What `outshape extract --map` writes: the one file, or a zip of several. */
export async function mappedSchemas(groups: { schemasId: string; tools: [string, string[]][] }[]) {
  const { extract } = await import("../../core/export/extract.ts");
  const results = groups.map(({ schemasId, tools }) => extract(sourceById(schemasId), { map: new Map(tools) }));
  const files = results.flatMap((result) => result.files);
  const notices = results.flatMap(({ findings }) => findings.map(({ message }) => message));
  const [first] = files;
  if (!first) throw new Problem("No tool is mapped to an open description.");
  if (files.length === 1) return { name: first.name, content: new Blob([first.text()]), notices };
  const { strToU8, zipSync } = await import("fflate");
  const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text())])));
  return { name: "output-schemas.zip", content: new Blob([new Uint8Array(zip)]), notices };
}
