import { compareNumbers, isInteger } from "../../json/number.ts";
import { childPointer } from "../../json/pointer.ts";
import { tryParseJson } from "../../json/text.ts";
import { isNumber, isObject, type Json, wordOf } from "../../json/value.ts";
import { didYouMean } from "../../text/nearest.ts";
import { preview, quote } from "../../text/phrases.ts";
import type { SchemaType } from "../model.ts";
import { portablePattern } from "../pattern.ts";
import { breaks, isOpenApi, mustBe, report, type Site, slips } from "./site.ts";

export type Reader = (site: Site, value: Json, keyword: string) => void;

const TYPES: string[] = ["null", "boolean", "object", "array", "number", "string", "integer"] satisfies SchemaType[];

/** What programming languages call the types. */
const TYPE_WORDS: [RegExp, SchemaType][] = [
  [/^(u?int(8|16|32|64)?|long)$/, "integer"],
  [/^(float(32|64)?|double|decimal)$/, "number"],
  [/^bool$/, "boolean"],
  [/^(str|text|date|date-?time|uuid|file|binary)$/, "string"],
  [/^(dict|map)$/, "object"],
  [/^list$/, "array"],
  [/^none$/, "null"],
];

function readTypeName(site: Site, written: Json): SchemaType[] {
  if (typeof written === "string" && TYPES.includes(written)) return [written as SchemaType];
  if (written === "file" && isOpenApi(site)) {
    site.out.format = "binary";
    return ["string"];
  }
  const word = wordOf(written).toLowerCase();
  const meant = TYPES.includes(word) ? (word as SchemaType) : TYPE_WORDS.find(([form]) => form.test(word))?.[1];
  const message = `${preview(written)} is not a type of JSON Schema.`;
  if (meant || word === "any")
    slips(site, "type", "slip", { message, hint: meant ? `Write "${meant}".` : 'Leave "type" out.' });
  else breaks(site, "type", { message, hint: didYouMean(word, TYPES).trim() || `The types are ${TYPES.join(", ")}.` });
  return meant ? [meant] : [];
}

export const readType: Reader = (site, value) => {
  if (typeof value === "string" && TYPES.includes(value)) {
    site.out.type = value as SchemaType;
    return;
  }
  const written = Array.isArray(value) ? value : [value];
  const types = [...new Set(written.flatMap((name) => readTypeName(site, name)))];
  if (new Set(written).size < Math.max(written.length, 1)) {
    slips(site, "type", "slip", mustBe(site, "type", "a list of one or more different types"));
  }
  if (types.length > 0) site.out.type = types.length === 1 ? types[0] : types;
};

/** Reads a keyword whose value is a number or a flag. In quotes, it is a slip. */
function scalar(expected: string, fits: (value: Json) => boolean, keep = (value: Json) => value): Reader {
  return (site, value, keyword) => {
    const meant = typeof value === "string" ? (tryParseJson(value) ?? value) : value;
    if (meant !== null && !fits(meant)) return breaks(site, keyword, mustBe(site, keyword, expected));
    if (meant !== value || value === null) slips(site, keyword, "slip", mustBe(site, keyword, expected));
    if (meant !== null) Object.assign(site.out, { [keyword]: keep(meant) });
  };
}

const isCount = (value: Json) => isNumber(value) && isInteger(value) && compareNumbers(value, 0) >= 0;

export const readCount = scalar("a whole number of 0 or more", isCount, (count) =>
  Math.min(Number(count), Number.MAX_VALUE),
);
export const readFlag = scalar("true or false", (value) => typeof value === "boolean");
export const readStep = scalar("a number above 0", (value) => isNumber(value) && compareNumbers(value, 0) > 0);
const readBound = scalar("a number", isNumber);

/** Draft 4 writes an exclusive bound as a flag beside the inclusive one; later drafts write it as a number. */
export function bounds(inclusive: "minimum" | "maximum", exclusive: "exclusiveMinimum" | "exclusiveMaximum") {
  const readInclusive: Reader = (site, value) => {
    readBound(site, value, inclusive);
    if (site.raw[exclusive] !== true || site.out[inclusive] === undefined) return;
    site.out[exclusive] = site.out[inclusive];
    delete site.out[inclusive];
  };
  const readExclusive: Reader = (site, value) => {
    const isFlag = typeof value === "boolean";
    if (!isFlag) readBound(site, value, exclusive);
    if (isFlag === (site.context.draft === 4) || site.out.$broken) return;
    const bound = preview(site.raw[inclusive] ?? 0);
    const fix = value ? `Write "${exclusive}": ${bound} and drop "${inclusive}".` : "Leave it out.";
    const remark = isFlag
      ? mustBe(site, exclusive, "a number", `A flag is the form of OpenAPI 3.0 and draft-04. ${fix}`)
      : mustBe(site, exclusive, "true or false", `Here the bound itself goes in "${inclusive}".`);
    slips(site, exclusive, "draft-04", remark);
  };
  return { [inclusive]: readInclusive, [exclusive]: readExclusive };
}

const isUnquoted = (member: Json) => isNumber(member) || typeof member === "boolean";

export const readConst: Reader = (site, value) => {
  site.out.const = value;
  if (site.raw.type !== "string" || !isOpenApi(site) || !isUnquoted(value)) return;
  site.out.const = site.context.registry.spellingAt?.(childPointer(site.at, "const")) ?? String(value);
  const message = `The const of a string is ${site.out.const}, which is not a string. It is read as one.`;
  slips(site, "const", "slip", { message, hint: "Put it in quotes." });
};

export const readEnum: Reader = (site, value) => {
  if (value === null) return slips(site, "enum", "slip", mustBe(site, "enum", "a list"));
  if (!Array.isArray(value)) return breaks(site, "enum", mustBe(site, "enum", "a list"));
  if (value.length === 0 && site.context.draft === 4) {
    return slips(site, "enum", "slip", mustBe(site, "enum", "a list of one or more values"));
  }
  site.out.enum = value;
  if (
    site.raw.type === "array" &&
    value.length > 0 &&
    !value.some((member) => member === null || Array.isArray(member))
  ) {
    const message = "This enum is held to the whole list, and lists no list, so no value can fit.";
    report(site, "enum", "misplaced-keyword", "warning", { message, hint: 'Move it into "items".' });
  }
  // In YAML, `enum: [200, true]` needs quotes to be text. Read as written, no value could pass.
  const first = site.raw.type === "string" && isOpenApi(site) ? value.findIndex(isUnquoted) : -1;
  if (first < 0) return;
  const spelled = (member: Json, index: number) =>
    isUnquoted(member)
      ? (site.context.registry.spellingAt?.(childPointer(site.at, "enum", index)) ?? String(member))
      : member;
  site.out.enum = value.map(spelled);
  const message = `The enum of a string lists ${site.out.enum[first]}, which is not a string. It is read as one.`;
  slips(site, "enum", "slip", { message, hint: "Put it in quotes." });
};

export const readRequired: Reader = (site, value) => {
  // A Swagger parameter is its own schema, and has a flag of this name.
  if (isOpenApi(site) && typeof site.raw.in === "string") return;
  const expected = "a list of different names";
  if (typeof value === "boolean") {
    const hint = 'List the name of the field in the "required" of the object that holds it.';
    return slips(site, "required", "slip", mustBe(site, "required", expected, hint));
  }
  const isEmpty = value === null || (isObject(value) && Object.keys(value).length === 0);
  const written = isEmpty ? [] : [value].flat();
  if (written.some((name) => typeof name === "object"))
    return breaks(site, "required", mustBe(site, "required", expected));
  const names = [...new Set(written.map(String))];
  if (!Array.isArray(value) || value.some((name, index) => name !== names[index])) {
    const seen = new Set<Json>();
    const repeated = written.find((name) => seen.size === seen.add(name).size);
    const remark = { message: `"required" lists ${preview(repeated ?? null)} twice.`, hint: "List each name once." };
    slips(site, "required", "slip", repeated === undefined ? mustBe(site, "required", expected) : remark);
  }
  if (names.length > 0) site.out.required = names;
};

/** The pattern in a spelling that every validator compiles, or `undefined` if it is broken. */
export function patternOf(site: Site, keyword: string, written: string): string | undefined {
  const unwrapped = isOpenApi(site) ? (/^\/(\^.*|.*\$)\/$/s.exec(written)?.[1] ?? written) : written;
  const pattern = portablePattern(unwrapped);
  if (pattern === undefined) {
    breaks(
      site,
      keyword,
      { message: `${quote(written)} is not a regular expression of JavaScript.` },
      "invalid-pattern",
    );
  } else if (pattern !== written) {
    const why =
      unwrapped === written ? "does not compile with the u flag, which most validators use" : "stands between slashes";
    const remark = { message: `The pattern ${quote(written)} ${why}.`, hint: `Write ${JSON.stringify(pattern)}.` };
    report(site, keyword, "unportable-pattern", "warning", remark);
  }
  return pattern;
}

export const readPattern: Reader = (site, value) => {
  if (value === null) return slips(site, "pattern", "slip", mustBe(site, "pattern", "text"));
  if (typeof value !== "string") return breaks(site, "pattern", mustBe(site, "pattern", "text"));
  const pattern = patternOf(site, "pattern", value);
  if (pattern !== undefined) site.out.pattern = pattern;
};

/** An annotation of the wrong type is left out. It changes no verdict, so the schema can still be used. */
export function annotation(expected: string, fits: (value: Json) => boolean): Reader {
  return (site, value, keyword) => {
    if (fits(value)) Object.assign(site.out, { [keyword]: value });
    else if (!isOpenApi(site)) report(site, keyword, "invalid-keyword", "error", mustBe(site, keyword, expected));
  };
}
