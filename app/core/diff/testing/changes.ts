import { stringifyJson } from "../../json/text.ts";
import type { Json } from "../../json/value.ts";
import type { Finding } from "../../model.ts";
import { viewOfSchema } from "../../schema/standalone.ts";
import { loadSource } from "../../sources/load.ts";
import { compareSchemas, type Side } from "../comparison.ts";
import { findingsOf } from "../findings.ts";
import { compareSources } from "../sources.ts";

export const schemaChanges = (before: unknown, after: unknown, side: Side) =>
  findingsOf(compareSchemas(viewOfSchema(before as Json), viewOfSchema(after as Json), side));

export const sourceOf = (value: unknown) => loadSource({ name: "test.json", text: stringifyJson(value) });

export const sourceChanges = async (before: unknown, after: unknown) =>
  findingsOf(compareSources(await sourceOf(before), await sourceOf(after)));

/** Findings come with the worst first. */
export const worstOf = (findings: Finding[]) => findings[0]?.severity ?? "none";

export const linesOf = (findings: Finding[]) => findings.map(({ severity, message }) => `${severity}: ${message}`);
