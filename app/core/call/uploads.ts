import { possibleChildren, possibleSchemas } from "../schema/children.ts";
import type { SchemaView } from "../schema/model.ts";

/** Whether the schema calls this property of the body a file, or a list of files. */
export function isUpload(view: SchemaView | undefined, property: string): boolean {
  if (!view) return false;
  const body = possibleChildren(view, possibleSchemas(view, [view.root]), "body");
  const schemas = possibleChildren(view, body, property);
  return [...schemas, ...possibleChildren(view, schemas, 0)].some(
    ({ format, contentMediaType, contentEncoding }) =>
      format === "binary" || (contentMediaType === "application/octet-stream" && !contentEncoding),
  );
}
