import { isInteger } from "../json/number.ts";
import { isNumber, isObject, type Json, typeOf } from "../json/value.ts";

/** A value of a reply. Only its masked form may be kept, and masking is put off until it is needed. */
export type Seen = { value: Json; masked(): Json; name?: string };

const FIRST = 20;
const MOST = 200;

export const typeNameOf = (value: Json): string => (isNumber(value) && isInteger(value) ? "integer" : typeOf(value));

/** The first few values, and each later one that shows a new field or type. Memory stays flat over any number. */
export class Samples {
  readonly values: Json[] = [];
  readonly #shapes = new Set<string>();

  /** Whether it showed something new. */
  add({ value, masked }: Seen): boolean {
    if (this.values.length >= MOST) return false;
    const known = this.#shapes.size;
    this.#note(value, "");
    const isNew = this.#shapes.size > known;
    if (isNew || this.values.length < FIRST) this.values.push(masked());
    return isNew;
  }

  #note(value: Json, path: string): void {
    this.#shapes.add(`${path} ${typeNameOf(value)}`);
    if (Array.isArray(value)) for (const item of value) this.#note(item, `${path}[]`);
    else if (isObject(value)) for (const key of Object.keys(value)) this.#note(value[key] as Json, `${path}/${key}`);
  }
}
