import { stringifyJson, tryParseJson } from "../json/text.ts";
import { isObject, type Json } from "../json/value.ts";
import { withoutScheme } from "../secrets/looks.ts";
import { MASK } from "../secrets/mask.ts";

/** Stored arguments with their masked fields unset, so that a mask neither passes for a password nor is sent as one. */
export function withoutMasks(text: string): string {
  const value = text.includes(`${MASK}"`) ? tryParseJson(text) : undefined;
  return value === undefined ? text : stringifyJson(unmasked(value), 2);
}

function unmasked(value: Json): Json {
  if (Array.isArray(value)) return value.map(unmasked);
  if (!isObject(value)) return value;
  const fields = Object.entries(value).filter(
    ([, field]) => typeof field !== "string" || withoutScheme(field) !== MASK,
  );
  return Object.fromEntries(fields.map(([key, field]) => [key, unmasked(field)]));
}
