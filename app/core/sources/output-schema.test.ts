import { expect, test } from "vitest";
import { overviewOf } from "../lint/overview.ts";
import { hasOutputSchema } from "./output-schema.ts";
import { load, object } from "./testing/load.ts";

const json = { content: { "application/json": { schema: object({ id: {} }) } } };
const operations = {
  described: { 200: json },
  onlyDefault: { default: json },
  secondSuccess: { 202: {}, 206: json },
  undescribed: { 200: { content: { "application/json": {} } }, default: json },
  deleted: { 204: {}, default: json },
  redirected: { 303: {}, 400: json },
};

test("an error's schema is no output schema, and an operation with no body is not counted", async () => {
  const paths = Object.entries(operations).map(([id, responses]) => [
    `/${id}`,
    { get: { operationId: id, responses } },
  ]);
  const source = await load({ openapi: "3.0.3", paths: Object.fromEntries(paths) });
  const described = source.catalog.tools.filter(hasOutputSchema).map(({ id }) => id);
  expect(described).toEqual(["described", "onlyDefault", "secondSuccess"]);
  expect(overviewOf(source)).toMatchObject({ tools: 4, withSchema: 3, withoutSchema: ["undescribed"] });
});
