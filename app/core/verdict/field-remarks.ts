// What is worth saying of a field's value, though its schema accepts it.
import { compareNumbers } from "../json/number.ts";
import { ExactNumber, isNumber, type Json } from "../json/value.ts";
import type { Place } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { preview } from "../text/phrases.ts";
import type { Words } from "./fault.ts";

export type Remark = {
  rule: string;
  at?: Place;
  applies(value: Json): boolean;
  tell(subject: string, value: Json): Words;
};

const LARGEST_FLOAT = 3.4028235e38;

function rangeOf(format: string): [number | ExactNumber, number | ExactNumber] | undefined {
  if (format === "float") return [-LARGEST_FLOAT, LARGEST_FLOAT];
  const [, unsigned, bits] = /^(u?)int(8|16|32|64)$/.exec(format) ?? [];
  if (!bits) return undefined;
  const size = 2n ** BigInt(unsigned ? bits : Number(bits) - 1);
  const numeric = (bound: bigint) =>
    Number.isSafeInteger(Number(bound)) ? Number(bound) : new ExactNumber(String(bound));
  return [numeric(unsigned ? 0n : -size), numeric(size - 1n)];
}

/** `isReply` is off for arguments and examples, where a write-only field belongs. */
export function remarkOn(view: SchemaView, schemas: Schema[], isReply: boolean): Remark | undefined {
  for (const field of schemas) {
    const { writeOnly, format = "", $at: at } = shapeOf(view, field).schema;
    if (writeOnly && isReply) {
      const tell = (subject: string) => ({
        message: `${subject} is write-only, but the reply has it.`,
        hint: 'Leave it out of replies. If it is meant to be read, remove "writeOnly".',
      });
      return { rule: "write-only-field", at, applies: (value) => value !== null, tell };
    }
    if (format === "byte") {
      const tell = (subject: string, value: Json) => ({
        message: `${subject} is ${preview(value)}, which is not the base64 that the format byte means.`,
        hint: "A generated client cannot decode it. Send bare base64, with no data: prefix, or declare a plain string.",
      });
      // Decoders differ on padding, line breaks and the URL-safe alphabet, so those pass.
      return {
        rule: "not-base64",
        at,
        applies: (value) => typeof value === "string" && /[^\w+/=\r\n-]/.test(value),
        tell,
      };
    }
    const [least, most] = rangeOf(format) ?? [];
    if (least === undefined || most === undefined) continue;
    const [low, high] = [Number(least), Number(most)];
    const isOutside = (value: Json) => {
      // Comparing with an exact bound is slow, and no safe integer reaches one.
      const isSafe = typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
      if (isSafe) return value < low || value > high;
      return isNumber(value) && (compareNumbers(value, least) < 0 || compareNumbers(value, most) > 0);
    };
    const tell = (subject: string, value: Json) => ({
      message: `${subject} is ${preview(value)}, outside ${format}, which runs from ${least} to ${most}.`,
      hint: "A generated client cannot read it into its field. Declare a format that holds the value, or none.",
    });
    return { rule: "format-overflow", at, applies: isOutside, tell };
  }
  return undefined;
}
