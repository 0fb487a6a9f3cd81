// Values that some language's encoder writes in a form of its own.
import { asObject, isObject, type Json, keysOf } from "../../json/value.ts";
import type { Language } from "../model.ts";
import { type Cause, expects } from "./cause.ts";

type Habit = {
  id: string;
  wanted: string[];
  shows(value: Json): boolean;
  hint: string /** Whose habit it is. */;
  languages?: Language[];
};

const SCALARS = ["string", "number", "integer", "boolean"];

const reads = (form: RegExp) => (value: Json) => typeof value === "string" && form.test(value);
const keyCount = (value: Json) => (isObject(value) ? keysOf(value).length : undefined);

const HABITS: Habit[] = [
  {
    id: "empty-list-for-object",
    wanted: ["object"],
    shows: (value) => Array.isArray(value) && value.length === 0,
    languages: ["php"],
    hint: "PHP and Lua encode an empty map as []. Make it an object before encoding.",
  },
  {
    id: "pairs-for-object",
    wanted: ["object"],
    shows: (value) =>
      Array.isArray(value) &&
      value.every((pair) => Array.isArray(pair) && pair.length === 2 && typeof pair[0] === "string"),
    hint: "These look like a map's entries. Make an object of them, with Object.fromEntries or dict.",
  },
  {
    id: "empty-object",
    wanted: [...SCALARS, "array"],
    shows: (value) => keyCount(value) === 0,
    languages: ["javascript"],
    hint: "JavaScript writes a Promise, a Set, a Map or an Error as {}. Look for a missing await, or convert the value.",
  },
  {
    id: "numbered-object",
    wanted: ["array"],
    shows: (value) => isObject(value) && keyCount(value) !== 0 && Object.keys(value).every((key) => /^\d+$/.test(key)),
    languages: ["php", "javascript"],
    hint: "A PHP list with gaps and a JavaScript typed array are written as objects. Use array_values or Array.from.",
  },
  {
    id: "buffer",
    wanted: ["string"],
    shows: (value) => asObject(value).type === "Buffer" && Array.isArray(asObject(value).data),
    hint: 'This is a Buffer of Node. Turn it into text first, as with toString("base64").',
  },
  {
    id: "sql-null",
    wanted: SCALARS,
    shows: (value) => typeof asObject(value).Valid === "boolean" && keyCount(value) === 2,
    hint: "This is one of Go's sql.Null types. Send the value inside it, or use a pointer and allow null.",
  },
  {
    id: "printed-constant",
    wanted: ["boolean", "null"],
    shows: reads(/^(True|False|None)$/),
    hint: "This is a constant as Python's str prints it. Send the value itself.",
  },
  {
    id: "not-finite",
    wanted: ["number", "integer"],
    shows: reads(/^[+-]?(nan|inf(inity)?)$/i),
    hint: "JSON has no NaN or Infinity, so the encoder wrote its name. Look for a division by zero, or allow null and send that.",
  },
];

export const ENCODER_CAUSES: Cause<"type">[] = HABITS.map(({ id, wanted, shows, hint, languages }) => ({
  id,
  diagnose: (failure, matcher) => {
    const { language } = matcher.setting;
    const isTheirs = !language || !languages || languages.includes(language);
    return isTheirs && expects(failure, matcher, ...wanted) && shows(failure.spot.value) && hint;
  },
}));
