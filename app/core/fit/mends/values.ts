// A value of the right type that a keyword refuses.

import { canonicalJson } from "../../json/equal.ts";
import { compareNumbers } from "../../json/number.ts";
import { asArray, asObject, type ExactNumber, isNumber, type Json, type JsonObject, keysOf } from "../../json/value.ts";
import { holdsMask } from "../../secrets/mask.ts";
import { listOf, preview } from "../../text/phrases.ts";
import type { Notation } from "../../verdict/model.ts";
import { describeSamples, withBranch, without } from "../dialect.ts";
import { Samples } from "../samples.ts";
import { fixedMend, type Mend } from "./mend.ts";

/** More new values than this are no enum, and more undeclared fields are a map. */
export const MOST_LISTED = 20;

export const BOUND = /^((exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items|Properties))$/;

const COMPANIONS: Record<string, string[]> = {
  contains: ["minContains", "maxContains"],
  contentSchema: ["contentMediaType"],
};

export const removalMend = (keyword: string): Mend =>
  fixedMend(
    (written) => without(written, keyword, ...(COMPANIONS[keyword] ?? [])),
    (label) => `Remove ${keyword} from ${label}.`,
  );

export const overlapMend = (): Mend =>
  fixedMend(
    ({ oneOf, ...rest }) => {
      if (oneOf === undefined) return rest;
      return "anyOf" in rest
        ? { ...rest, allOf: [...asArray(rest.allOf), { anyOf: oneOf }] }
        : { ...rest, anyOf: oneOf };
    },
    (label) => `Let several branches of ${label} match, with anyOf for oneOf.`,
  );

/** `keyword` is `enum`, `const`, or a union whose branches each list values. */
export function listMend(keyword: string, notation: Notation): Mend {
  const added = new Map<string, Json>();
  const isOpen = () => added.size > MOST_LISTED;
  return {
    take({ value, masked }) {
      if (isOpen()) return false;
      const key = canonicalJson(value);
      return !added.has(key) && !holdsMask(masked()) && Boolean(added.set(key, value));
    },
    apply(written) {
      const values = [...added.values()];
      if (values.length === 0 || !(keyword in written)) return written;
      if (keyword === "anyOf" || keyword === "oneOf") {
        if (!isOpen()) return { ...written, [keyword]: [...asArray(written[keyword]), { enum: values }] };
        return {
          ...without(written, keyword),
          anyOf: [...asArray(written[keyword]), describeSamples(values, notation)],
        };
      }
      if (isOpen()) return without(written, keyword);
      const listed = keyword === "const" ? [written.const ?? null] : asArray(written.enum);
      return { ...without(written, "const"), enum: [...listed, ...values] };
    },
    message(label) {
      if (isOpen()) return `Allow any value in ${label}, since over ${MOST_LISTED} were not listed.`;
      return `Allow ${listOf(
        [...added.values()].map((value) => preview(value)),
        "and",
        4,
      )} in ${label}.`;
    },
  };
}

const sizeOf = (value: Json) =>
  typeof value === "string" ? [...value].length : isNumber(value) ? value : keysOf(value).length;

export function boundMend(keyword: string): Mend {
  const key = keyword.replace("exclusiveM", "m");
  const sign = key.startsWith("min") ? -1 : 1;
  let bound: number | ExactNumber | undefined;
  return {
    take({ value, masked }) {
      const size = sizeOf(value);
      if (bound !== undefined && compareNumbers(size, bound) * sign <= 0) return false;
      if (isNumber(value) && holdsMask(masked())) return false;
      bound = size;
      return true;
    },
    apply(written) {
      if (bound === undefined) return written;
      // Draft 4 writes exclusiveMinimum as a flag beside minimum, and later drafts in its place.
      const rest = key === keyword ? written : without(written, keyword);
      return bound === 0 && /^min[LIP]/.test(key) ? without(rest, key) : { ...rest, [key]: bound };
    },
    message: (label) => `Set ${key} to ${bound} in ${label}.`,
  };
}

/** For `format` and `pattern`. Many servers send "" for "none", which leaves the rule true of all other values. */
export function textMend(keyword: string, demand: Json | undefined, notation: Notation): Mend {
  let onlyEmpty = notation !== "swagger";
  let fitsLong = demand === "int32";
  return {
    take({ value }) {
      const was = [onlyEmpty, fitsLong].join();
      onlyEmpty &&= value === "";
      fitsLong &&= isNumber(value) && Math.abs(Number(value)) < 2 ** 63;
      return was !== [onlyEmpty, fitsLong].join();
    },
    apply(written) {
      const rule = written[keyword];
      if (rule === undefined) return written;
      if (fitsLong) return { ...written, format: "int64" };
      const rest = without(written, keyword);
      return onlyEmpty && !("anyOf" in rest) ? { ...rest, anyOf: [{ [keyword]: rule }, { maxLength: 0 }] } : rest;
    },
    message(label) {
      if (fitsLong) return `Make ${label} an int64.`;
      return onlyEmpty
        ? `Allow "" in ${label}, despite its ${keyword}.`
        : `Remove the ${keyword} ${preview(demand ?? null)} from ${label}.`;
    },
  };
}

/** Objects whose tag names no branch of a union. */
export function branchMend(keyword: string, tag: string, notation: Notation): Mend {
  const samples = new Samples();
  const tags = new Map<string, Json | undefined>();
  return {
    take(seen) {
      const value = asObject(seen.value)[tag];
      const key = value === undefined ? "" : canonicalJson(value);
      if (tags.has(key)) return samples.add(seen);
      if (tags.size > MOST_LISTED || holdsMask(asObject(seen.masked())[tag] ?? null)) return false;
      tags.set(key, value);
      samples.add(seen);
      return true;
    },
    apply(written) {
      if (tags.size === 0) return written;
      const values = [...tags.values()].filter((value) => value !== undefined);
      const { properties } = describeSamples(
        samples.values.map((sample) => without(asObject(sample), tag)),
        notation,
      );
      const branch: JsonObject = {
        type: "object",
        ...(!tags.has("") && { required: [tag] }),
        properties: {
          [tag]: (values.length > 0 ? { enum: values } : { not: {} }) as JsonObject,
          ...asObject(properties),
        },
      };
      const branches = written[keyword];
      return Array.isArray(branches) ? { ...written, [keyword]: [...branches, branch] } : withBranch(written, branch);
    },
    message(label) {
      const values = [...tags.values()].map((value) => (value === undefined ? "absent" : preview(value)));
      return `Add a branch to ${label} for when ${preview(tag)} is ${listOf(values, "or", 4)}.`;
    },
  };
}
