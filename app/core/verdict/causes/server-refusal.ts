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
    /no structured (output|content)/,
    "The tool has an output schema, and its handler returned only content. Return the structured value too.",
  ],
];

const ANY_CAUSE = "Mend the handler, or the schema. To see the value itself, call the tool without its output schema.";

/** A finding for a tool error that is the server's own output check, and no failure of the tool's work. */
export function serverRefusal(words: string): Fault[] {
  if (!/Output validation error|validating tool output/.test(words)) return [];
  const hints = CAUSES.map(([sign, hint]) => sign.exec(words)?.[0].replace(sign, hint));
  const message =
    "The server's SDK refused the tool's own output, which breaks the output schema, and sent this error in its place.";
  return [faultOf({ rule: "output-refused", severity: "error", message, hint: hints.find(Boolean) ?? ANY_CAUSE })];
}
