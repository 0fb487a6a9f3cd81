// How typed words meet names and descriptions, for the search and for a tree's filter.
import { stringifyJson } from "../json/text.ts";
import type { SchemaObject } from "../schema/model.ts";

/** Drops case, `_` and `-`, so that `repo_id` finds `repoId`. */
export const fold = (text: string): string => text.toLowerCase().replace(/[_-]/g, "");

/** Dots part words too, so that `owner.login` finds `login` beneath `owner`. */
export const termsOf = (query: string): string[] =>
  fold(query)
    .split(/\s+|\.|\[\]/)
    .filter(Boolean);

export const enumWords = (schema: SchemaObject): string[] =>
  (schema.const === undefined ? (schema.enum ?? []) : [schema.const]).map((value) =>
    typeof value === "string" ? value : stringifyJson(value),
  );

/** Descriptions generated from protobuf comments often stand in `title`. */
export const proseOf = ({ description, title }: SchemaObject): string | undefined =>
  description ?? (title?.includes(" ") ? title : undefined);
