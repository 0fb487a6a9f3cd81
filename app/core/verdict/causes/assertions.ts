// Why a value of the right type breaks a bound or a pattern.
import { wordOf } from "../../json/value.ts";
import type { Cause } from "./cause.ts";
import { TEXT_CAUSES } from "./texts.ts";

const isBound = (keyword: string) => /^(exclusiveM|m)(in|ax)imum$/.test(keyword);

export const ASSERTION_CAUSES: Cause<"assertion">[] = [
  {
    id: "rounding",
    diagnose: ({ keyword, schema, spot: { value } }, matcher) =>
      (keyword === "multipleOf" || isBound(keyword)) &&
      typeof value === "number" &&
      !Number.isInteger(value) &&
      // A float holds seven digits, and shows its error once it is widened to a double.
      [12, Math.fround(value) === value ? 7 : 12].some((digits) =>
        matcher.accepts(schema, Number(value.toPrecision(digits))),
      ) &&
      "Floating-point arithmetic left an error in the last digits. Round the value before sending.",
  },
  {
    id: "percentage",
    diagnose: ({ keyword, schema: { minimum, maximum }, spot: { value } }) =>
      keyword === "maximum" &&
      minimum === 0 &&
      maximum === 1 &&
      Number(value) >= 5 &&
      Number(value) <= 100 &&
      "This may be a percentage, where the schema has a fraction. Divide it by 100, or raise the maximum.",
  },
  {
    id: "placeholder",
    diagnose: ({ keyword, schema: { minimum }, spot: { value } }) =>
      ((keyword === "minimum" && value === -1 && Number(minimum) >= 0) ||
        ((keyword === "pattern" || keyword === "minLength") && value === "")) &&
      `If ${value === "" ? "the empty string" : "-1"} stands for no value, leave the field out, or allow it in the schema.`,
  },
  {
    id: "pattern-slip",
    diagnose({ keyword, schema, spot }, matcher) {
      if (keyword !== "pattern") return undefined;
      const text = wordOf(spot.value);
      if (/^\/.+\/[gimsuy]*$/.test(schema.pattern ?? "") && !text.includes("/"))
        return "The pattern has the slashes of a regular expression literal around it, and they are matched too. Take them off, with any flags.";
      if (matcher.accepts(schema, text.trim())) return "White space stands around the text. Trim it before sending.";
      return (
        [text.toLowerCase(), text.toUpperCase()].some((other) => matcher.accepts(schema, other)) &&
        "In another case it would fit. A pattern has no flags, so it must list both cases."
      );
    },
  },
  ...TEXT_CAUSES,
];
