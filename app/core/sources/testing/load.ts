import { stringifyJson } from "../../json/text.ts";
import { Problem } from "../../problem.ts";
import { loadSource } from "../load.ts";

const textOf = (content) => (typeof content === "string" ? content : stringifyJson(content));

/** Loads a text or a value. `others` are the files beside it, by relative path. */
export const load = (content, others = {}) =>
  loadSource({ text: textOf(content), name: "api.yaml", address: "file:///project/api.yaml" }, async (address) => {
    const other = others[decodeURIComponent(address.replace("file:///project/", ""))];
    if (other === undefined) throw new Problem("There is no such file.");
    return textOf(other);
  });

/** An OpenAPI description whose one operation, `GET /x`, returns `schema`. */
export const returning = (schema, schemas = {}, openapi = "3.0.3") => ({
  openapi,
  paths: { "/x": { get: { responses: { 200: { content: { "application/json": { schema } } } } } } },
  components: { schemas },
});

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

export const object = (properties, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
