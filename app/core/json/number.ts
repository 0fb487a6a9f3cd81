import Big from "big.js";
import { ExactNumber } from "./value.ts";

type Numeric = number | ExactNumber;

const big = (value: Numeric) => new Big(String(value));

/** The number that a JSON literal means: a double when it reads back the same, and otherwise its digits. */
export function readNumber(literal: string): Numeric {
  const double = Number(literal);
  if (!Number.isFinite(double)) return new ExactNumber(literal);
  if (Math.abs(double) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(literal)) return new ExactNumber(literal);
  return String(double) === literal || new Big(literal).eq(String(double)) ? double : new ExactNumber(literal);
}

export function compareNumbers(a: Numeric, b: Numeric): number {
  return typeof a === "number" && typeof b === "number" ? a - b : big(a).cmp(big(b));
}

export function isInteger(value: Numeric): boolean {
  if (typeof value === "number") return Number.isInteger(value);
  const { c: digits, e: exponent } = big(value);
  return digits.length <= exponent + 1;
}

/** Decimal arithmetic, so 19.99 is a multiple of 0.01. */
export function isMultiple(value: Numeric, step: Numeric): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return (value as number) % (step as number) === 0;
  return big(value).mod(big(step)).eq(0);
}

/** One spelling for each value: 1e21 and 1000000000000000000000 give the same text. */
export const canonicalNumber = (value: Numeric): string =>
  typeof value === "number" ? String(value) : big(value).toString();
