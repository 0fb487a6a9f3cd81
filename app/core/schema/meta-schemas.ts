import applicator2019 from "ajv/dist/refs/json-schema-2019-09/meta/applicator.json";
import content2019 from "ajv/dist/refs/json-schema-2019-09/meta/content.json";
import core2019 from "ajv/dist/refs/json-schema-2019-09/meta/core.json";
import format2019 from "ajv/dist/refs/json-schema-2019-09/meta/format.json";
import metaData2019 from "ajv/dist/refs/json-schema-2019-09/meta/meta-data.json";
import validation2019 from "ajv/dist/refs/json-schema-2019-09/meta/validation.json";
import schema2019 from "ajv/dist/refs/json-schema-2019-09/schema.json";
import applicator from "ajv/dist/refs/json-schema-2020-12/meta/applicator.json";
import content from "ajv/dist/refs/json-schema-2020-12/meta/content.json";
import core from "ajv/dist/refs/json-schema-2020-12/meta/core.json";
import format from "ajv/dist/refs/json-schema-2020-12/meta/format-annotation.json";
import metaData from "ajv/dist/refs/json-schema-2020-12/meta/meta-data.json";
import unevaluated from "ajv/dist/refs/json-schema-2020-12/meta/unevaluated.json";
import validation from "ajv/dist/refs/json-schema-2020-12/meta/validation.json";
import schema from "ajv/dist/refs/json-schema-2020-12/schema.json";
import draft6 from "ajv/dist/refs/json-schema-draft-06.json";
import draft7 from "ajv/dist/refs/json-schema-draft-07.json";
import draft4 from "ajv-draft-04/dist/refs/json-schema-draft-04.json";
import type { JsonObject } from "../json/value.ts";

const DOCUMENTS = [
  ...[draft4, draft6, draft7],
  ...[schema2019, applicator2019, content2019, core2019, format2019, metaData2019, validation2019],
  ...[schema, applicator, content, core, format, metaData, unevaluated, validation],
] as unknown as JsonObject[];

const essence = (uri: unknown) => String(uri).replace(/^https?:|#$/g, "");

/** A schema may refer to its own meta-schema, which is then at hand without a request. */
export const metaSchemaAt = (uri: string): JsonObject | undefined =>
  DOCUMENTS.find((document) => essence(document.$id ?? document.id) === essence(uri));
