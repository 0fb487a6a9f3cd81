// A masked value is unknown: it breaks no rule that the secret in its place might have kept.

import type { SchemaView } from "../../schema/model.ts";
import { holdsMask, isMasked, MASK } from "../../secrets/mask.ts";
import { allowedTypes } from "./describe.ts";
import type { Failure } from "./failure.ts";

/** These look inside a list or an object. */
const DEEP_KEYWORDS = ["const", "uniqueItems", "contains", "not"];

export function restsOnMask(view: SchemaView, failure: Failure): boolean {
  const { value, pointer } = failure.spot;
  // Which schema holds below a masked key is unknown too.
  if (isMasked(pointer)) return true;
  switch (failure.kind) {
    case "missing":
      return false;
    case "extra":
    case "bad-name":
      return isMasked(failure.name);
    case "type":
      // A number is masked as a string too.
      return value === MASK && allowedTypes(view, failure.expected).some((type) => /integer|number|string/.test(type));
    case "assertion":
      return DEEP_KEYWORDS.includes(failure.keyword)
        ? holdsMask(value)
        : failure.keyword !== "false" && isMasked(value);
    case "alternatives":
      return failure.options.some(({ failures }) => failures.every((each) => restsOnMask(view, each)));
    default:
      return holdsMask(value);
  }
}
