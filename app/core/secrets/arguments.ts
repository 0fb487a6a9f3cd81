import { visit } from "jsonc-parser";
import type { Tool } from "../model.ts";
import { possibleChildren, possibleSchemas } from "../schema/children.ts";
import type { SchemaObject, SchemaView } from "../schema/model.ts";
import type { Replace } from "./bound.ts";
import { isSecretArgument, isSecretHeader } from "./names.ts";

type Field = { schemas: SchemaObject[]; secret: boolean; children: Map<string | number, Field> };

/** Items past this one share its schemas, so that a long list is looked up once. */
const LAST_DISTINCT_ITEM = 32;

/**
 * The arguments with each password, `writeOnly` value and credential replaced, and all else as it was typed. The text
 * need not be valid JSON, since a draft is stored while it is being written.
 */
export function replaceSecretArguments(
  text: string,
  tool: Tool,
  view: SchemaView | undefined,
  replace: Replace,
): string {
  const root = field(view ? possibleSchemas(view, [view.root]) : [], false);
  const credentials = credentialKeys(tool);
  const childOf = (parent: Field, step: string | number): Field => {
    const key = typeof step === "number" ? Math.min(step, LAST_DISTINCT_ITEM) : step;
    const known = parent.children.get(key);
    if (known) return known;
    const named = typeof key === "string" && (isSecretArgument(key) || (parent === root && credentials.has(key)));
    const child = field(view ? possibleChildren(view, parent.schemas, key) : [], parent.secret || named);
    parent.children.set(key, child);
    return child;
  };

  let result = "";
  let done = 0;
  visit(text, {
    onLiteralValue(value: unknown, offset, length, _line, _column, pathOf) {
      if (value === "" || value === null || typeof value === "boolean") return;
      const path = pathOf();
      if (path.at(-1) === "$file" || !path.reduce(childOf, root).secret) return;
      const secret = typeof value === "string" ? value : text.slice(offset, offset + length);
      const name = path.findLast((key) => typeof key === "string") ?? "value";
      result += text.slice(done, offset) + JSON.stringify(replace(secret, name));
      done = offset + length;
    },
  });
  return result + text.slice(done);
}

const field = (schemas: SchemaObject[], secret: boolean): Field => ({
  schemas,
  secret: secret || schemas.some(({ format, writeOnly }) => writeOnly || format === "password"),
  children: new Map(),
});

function credentialKeys(tool: Tool): Set<string> {
  const parameters = tool.kind === "http" ? tool.parameters : [];
  const secret = parameters.filter(
    (each) => each.in === "cookie" || (each.in === "header" && isSecretHeader(each.name)),
  );
  return new Set(secret.map(({ key }) => key));
}
