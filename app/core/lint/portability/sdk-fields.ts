// The fields of a tool as each SDK client reads them. Before 2026 they hold every revision to the newest one's fields.
import type { Json } from "../../json/value.ts";
import { ANYTHING, annotationsWith, ICON_FIELDS, PROPERTY, TOOL_FIELDS } from "../mcp-tool.ts";
import { type Field, FLAG, list, misfitsOf, object, type Shape, TEXT } from "../shape.ts";
import { speaksStateless, type Test } from "./rule.ts";

/** Null aside, a root that is no object, and `properties` that is none, have rules of their own. */
const NOT_NULL: Shape = { expected: "an object", fits: (value) => value !== null };

const anyRoot = (members: Record<string, Field>): Shape => ({ ...NOT_NULL, members });
const propertiesOf = (each: Shape): Shape => ({ ...NOT_NULL, each });
const withRoots = (members: Record<string, Field>) => ({
  inputSchema: anyRoot(members),
  outputSchema: anyRoot(members),
});

const required = list(TEXT);
const STATELESS = {
  execution: ANYTHING,
  inputSchema: anyRoot({ $schema: TEXT }),
  outputSchema: object({ $schema: TEXT }),
};

/** Zod takes a list for an object here. Booleans have a rule of their own. */
const TS1_PROPERTY: Shape = {
  expected: "an object",
  fits: (value) => PROPERTY.fits(value) || Array.isArray(value),
};

/** Pydantic reads these as booleans too. */
const isPythonFlag = (value: Json) =>
  FLAG.fits(value) || (typeof value !== "object" && /^([01tfyn]|true|false|on|off|yes|no)$/i.test(String(value)));

const PYTHON = {
  ...TOOL_FIELDS,
  annotations: annotationsWith({ ...FLAG, fits: isPythonFlag }),
  icons: list(object(ICON_FIELDS)),
};

const TS1 = { ...TOOL_FIELDS, ...withRoots({ required, properties: propertiesOf(TS1_PROPERTY) }) };

const PYTHON_PROPERTY: Shape = { ...PROPERTY, fits: (value) => PROPERTY.fits(value) || isPythonFlag(value) };

/** `inStateless` holds the fields that are read otherwise in those revisions. */
const reading = (fields: Record<string, Field>, inStateless: Record<string, Field> = {}, nullIsUnset = false): Test => {
  const [before, after] = [object(fields), object({ ...fields, ...inStateless })];
  return (tool) => {
    const [misfit] = misfitsOf(tool.definition, speaksStateless(tool) ? after : before, nullIsUnset);
    return misfit && { detail: misfit.message, pointer: misfit.pointer };
  };
};

export const ts1CannotRead = reading(TS1);
export const ts2CannotRead = reading({ ...TOOL_FIELDS, ...withRoots({ required, properties: NOT_NULL }) }, STATELESS);
export const pythonCannotRead = reading(PYTHON, {}, true);

const python2Asks = reading(
  { icons: TOOL_FIELDS.icons, ...withRoots({ $schema: TEXT, required, properties: propertiesOf(PYTHON_PROPERTY) }) },
  STATELESS,
  true,
);

export const onlyPython2CannotRead: Test = (tool) => (pythonCannotRead(tool) ? undefined : python2Asks(tool));
