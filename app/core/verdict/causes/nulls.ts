// Why a value is null where its schema allows none.
import { shapeOf } from "../../schema/shape.ts";
import { applicable } from "../applicable.ts";
import type { FailureOf } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import { expects } from "./cause.ts";
import { allowNull, inLanguage, sentences } from "./wording.ts";

export function nullHint(failure: FailureOf<"type">, matcher: Matcher): string {
  const { key, parent, outer } = failure.spot;
  const { setting } = matcher;
  const allow = allowNull(setting, outer);
  const nilList =
    expects(failure, matcher, "array") &&
    inLanguage(setting, {
      go: "Go encodes a nil slice as null.",
      unknown: "Go encodes a nil slice as null, and other languages an unset list.",
    });
  if (nilList) return `${nilList} Start from an empty list, or ${allow}.`;
  const { properties, additionalProperties } = shapeOf(matcher.view, failure.expected).schema;
  const nilMap =
    !properties &&
    additionalProperties &&
    inLanguage(setting, {
      go: "Go encodes a nil map as null.",
      unknown: "Go encodes a nil map as null, and other languages an unset one.",
    });
  if (nilMap) return `${nilMap} Start from an empty map, or ${allow}.`;

  const isOptional =
    typeof key === "string" &&
    parent &&
    !applicable(matcher, [parent.outer], parent.value).schemas.some(({ required }) => required?.includes(key));
  const notFinite =
    expects(failure, matcher, "number") &&
    inLanguage(setting, {
      python:
        "JSON has no NaN or infinity, and Pydantic writes them as null: look for a division by zero, or a gap in a data frame.",
      javascript: "JSON has no NaN or Infinity, and JavaScript writes them as null: look for a division by zero.",
      unknown: isOptional
        ? ""
        : "JSON has no NaN or Infinity, and some encoders write them as null: look for a division by zero.",
    });
  if (notFinite || !isOptional)
    return sentences(notFinite, `If the value may be ${notFinite ? "unknown" : "empty"}, ${allow}.`);
  const how = inLanguage(setting, {
    go: " with omitempty",
    python: " with exclude_none",
    java: " with @JsonInclude(NON_NULL)",
    dotnet: " with JsonIgnoreCondition.WhenWritingNull",
  });
  return `Optional means that the field may be absent, not that it may be null. Leave it out${how}, or ${allow}.`;
}
