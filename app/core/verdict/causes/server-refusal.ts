// An SDK that checks a tool's output on the server sends its complaint in place of the value.
import { faultOf } from "../fault.ts";
import type { Fault } from "../model.ts";

/** The first four are in the words of Python's jsonschema. */
const CAUSES: [sign: RegExp, hint: string][] = [
  [
    /'([^']+)' is a required property/,
    'The value lacks "$1". With Pydantic, the schema has the names that the model reads and the value those that it writes, so look for a serialization_alias or exclude on that field. Use alias, which sets both.',
  ],
  [
    /Additional properties are not allowed \('([^']+)'/,
    'The value has "$1", and the schema does not. With Pydantic, the schema leaves out a computed_field and a serialization_alias. Make it a plain field, or drop extra="forbid".',
  ],
  [
    /None is not of type 'number'/,
    'The value is None, or is NaN or infinity, which Pydantic writes as null. Look for a division by zero, or add "| None" to the annotation.',
  ],
  [/None is not of type/, 'The value is None. Give it a value, or add "| None" to the annotation.'],
  [
    /has type "null", want (?:one of )?"(?:array|object)/,
    "Go encodes a nil slice or map as null. Start from an empty one, or add omitempty.",
  ],
  [
    /received null|null found|has type "null"/,
    "A field is null, and its schema allows no null. Optional means absent: leave it out, or allow null.",
  ],
  [/received undefined/, "A required field is undefined. Send it, or make it optional."],
  [/received (?:nan|NaN|Infinity)/, "A number is not finite. Look for a division by zero."],
  [/received (?:date|Date)/, "A Date is checked before it is encoded. Send its toISOString()."],
  [
    /structured_content must be a dict|expected record, received array/,
    'Structured content must be an object. Put the value in a field, as in {"result": …}.',
  ],
  [
    /no structured (output|content)|missing structured content|must have a result with structured content/,
    "The tool has an output schema, and its handler returned only content. Return the structured value too.",
  ],
];

/** As the SDKs of Python, TypeScript, Go and Java, and FastMCP, word it. */
const REFUSAL =
  /Output validation error|validating tool output|does not match tool outputSchema|Response missing structured content|non-empty outputSchema must|structured_content must be a dict/;

const ANY_CAUSE = "Mend the handler, or the schema. To see the value itself, call the tool without its output schema.";

/** A finding for a tool error that is the server's own output check, and no failure of the tool's work. */
export function serverRefusal(words: string): Fault[] {
  if (!REFUSAL.test(words)) return [];
  const hints = CAUSES.map(([sign, hint]) => sign.exec(words)?.[0].replace(sign, hint));
  const message =
    "The server's SDK refused the tool's own output, which breaks the output schema, and sent this error in its place.";
  return [faultOf({ rule: "output-refused", severity: "error", message, hint: hints.find(Boolean) ?? ANY_CAUSE })];
}
