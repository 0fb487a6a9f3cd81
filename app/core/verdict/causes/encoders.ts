// Values that some language's encoder writes in a form of its own.
import { asObject, isObject, type Json, keysOf, wordOf } from "../../json/value.ts";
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

const reads = (form: RegExp) => (value: Json) => typeof value === "string" && form.test(value.slice(0, 500));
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
    id: "optional",
    wanted: SCALARS,
    shows: (value) => typeof asObject(value).present === "boolean" && (keyCount(value) ?? 0) <= 2,
    hint: "This is Java's Optional, written as a bean. Register Jackson's Jdk8Module, or send the value inside it.",
  },
  {
    id: "long",
    wanted: ["integer", "number", "string"],
    shows: (value) => ["low", "high"].every((half) => Number.isInteger(asObject(value)[half])),
    hint: "This is a 64-bit integer in two halves, as protobufjs and Neo4j's driver hold it. Convert it with toNumber() or toString().",
  },
  {
    id: "preserved-references",
    wanted: ["array"],
    shows: (value) => Array.isArray(asObject(value).$values),
    hint: '.NET wraps a list in "$values" when it preserves references. Use ReferenceHandler.IgnoreCycles in place of Preserve.',
  },
  {
    id: "extended-json",
    wanted: SCALARS,
    shows: (value) => keyCount(value) === 1 && /^\$(oid|number\w+)$/.test(String(keysOf(value)[0])),
    hint: "This is MongoDB's Extended JSON, which wraps the value in an object. Convert it to a plain one before encoding.",
  },
  {
    id: "flag-as-number",
    wanted: ["boolean"],
    shows: (value) => value === 0 || value === 1 || value === "0" || value === "1",
    hint: "SQLite and MySQL store booleans as 0 and 1. Convert the value before sending.",
  },
  {
    id: "false-for-nothing",
    wanted: ["string", "object", "array"],
    shows: (value) => value === false,
    languages: ["php"],
    hint: "If false stands for no value, as many functions of PHP return it, leave the field out, or send null and allow it.",
  },
  {
    id: "empty-for-nothing",
    wanted: ["number", "integer", "boolean", "object"],
    shows: (value) => value === "",
    hint: "If the empty string stands for no value, leave the field out, or send null and allow it.",
  },
  {
    id: "printed-object",
    wanted: ["object", "array"],
    shows: reads(
      /^(\[object \w+\]|[{[]+'|<.+ at 0x|#<\w|\{:?"?\w+"? ?=|map\[|[A-Z]\w* ?[[({] ?\w+ ?[=:]|[\w.$]+@[\da-f]{6,8}$|System\.)/,
    ),
    hint: "This is an object as its language prints it, by str or toString. Hand the encoder the value itself.",
  },
  {
    id: "value-and-status",
    wanted: ["object"],
    shows: (value) =>
      Array.isArray(value) && value.length === 2 && isObject(value[0]) && /^[2-5]\d\d$/.test(wordOf(value[1])),
    languages: ["python"],
    hint: "The handler returned a body and a status as a tuple, as Flask takes them, and it was encoded as a list. Set the status on the response.",
  },
  {
    id: "cut-remark",
    wanted: ["object", "array", "number", "integer"],
    shows: reads(/^\W*(\d+ more\b|truncated\b)|truncated\W*$|^(\.\.\.|…)$/i),
    hint: "A size limit put a remark in place of what it cut. Send fewer items, and say so in a field of its own.",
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
