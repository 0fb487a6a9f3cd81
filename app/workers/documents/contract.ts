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
  return codeOf((await import("../../core/export/typescript.ts")).typeScriptOf(view, name));
}

/** Nothing where there is no schema. */
export async function codeFor({ sourceId, selector }: SchemaRef, language: Language): Promise<Code | undefined> {
  const view = viewOf(sourceById(sourceId), selector);
  return view && generate(view, "name" in selector ? selector.name : `${selector.tool} ${selector.side}`, language);
}

/** The output schema that a mapping gives a tool. */
export async function mappedCodeFor(schemasId: string, toolId: string, targets: string[], language: Language) {
  return generate((await mapping()).outputSchemaOf(sourceById(schemasId), targets).view, `${toolId} output`, language);
}

/** Some tools of a server, with their targets in one description. */
export type MappedGroup = { schemasId: string; tools: [toolId: string, targets: string[]][] };

/** What `outshape types` prints, with the outputs that the tools borrow. */
export async function typesModule(sourceId: string, groups: MappedGroup[]): Promise<Blob> {
  const { toolTypes } = await import("../../core/export/tool-types.ts");
  const { mappedViews } = await import("../../core/export/extract.ts");
  const borrowed = groups.flatMap(({ schemasId, tools }) => [...mappedViews(sourceById(schemasId), new Map(tools))]);
  return new Blob(toolTypes(sourceById(sourceId), { borrowed: new Map(borrowed) }).parts);
}

async function samplesOf(replies: StoredReply[]): Promise<Json[][]> {
  const { samplesOfReply } = await import("../../core/infer/samples.ts");
  const { decodeReplyBlob } = await import("../../core/verdict/decode.ts");
  const samples: Json[][] = [];
  for (const reply of replies) {
    const { head, text } = await decodeReplyBlob(reply.head, reply.body);
    samples.push(samplesOfReply(head, text));
  }
  return samples;
}

export async function inferFrom(replies: StoredReply[], toolId: string, isMcp: boolean, language: Language) {
  const byReply = await samplesOf(replies);
  const samples = byReply.flat();
  const counts = { samples: samples.length, skipped: byReply.filter(({ length }) => length === 0).length };
  if (samples.length === 0) return { ...counts, code: undefined, isWrapped: false };
  const { inferOutputSchema, inferSchema } = await import("../../core/infer/infer.ts");
  const { schema, isWrapped } = isMcp ? inferOutputSchema(samples) : { schema: inferSchema(samples), isWrapped: false };
  const code =
    language === "json"
      ? codeOf(`${stringifyJson(schema, 2)}\n`)
      : await generate(viewOfSchema(schema), `${toolId} output`, language);
  return { ...counts, code, isWrapped };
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

/** For each list of targets, those that the description does not have. */
export async function missingIn(schemasId: string, lists: string[][]): Promise<string[][]> {
  const { missingTargets } = await mapping();
  return lists.map((targets) => missingTargets(sourceById(schemasId), targets));
}

/** What `outshape extract --map` writes: the one file, or a zip of several. */
export async function mappedSchemas(groups: MappedGroup[]) {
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
