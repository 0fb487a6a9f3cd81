import Ajv2020 from "ajv/dist/2020.js";
import fc from "fast-check";
import { load } from "js-yaml";
import { expect, it } from "vitest";
import { loadSource } from "../sources/load.ts";
import { fitText, fittedText, httpReply, LAYOUTS, SOURCES } from "./testing/fitting.ts";

const key = fc.constantFrom("a", "b", "c");
const word = fc.constantFrom("x", "y", "", "long word");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2, depthSize: "large" },
    fc.oneof(word, fc.constantFrom(null, null, true, 0, 7, -2.5)),
    fc.array(tie("value"), { maxLength: 2 }),
    { arbitrary: fc.dictionary(key, tie("value"), { noNullPrototype: true }), weight: 4 },
  ),
}));

const some = (fields, requiredKeys = ["type"]) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const is = fc.constant;

function schemas(version, names) {
  const unions = version === "Swagger 2.0" ? ["allOf"] : ["allOf", "anyOf", "oneOf"];
  return fc.letrec((tie) => ({
    object: some(
      {
        type: is("object"),
        properties: fc.dictionary(key, tie("schema"), { minKeys: 1, noNullPrototype: true }),
        required: fc.uniqueArray(key, { minLength: 1 }),
        additionalProperties: is(false),
      },
      ["type", "properties"],
    ),
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(
        some({ type: is("string"), enum: is(["x"]), maxLength: is(1), pattern: is("^x") }),
        some({ type: fc.constantFrom("integer", "number"), minimum: is(1), maximum: is(5) }),
        is({ type: "boolean" }),
        ...names.map((name) => is({ $ref: `#/$defs/${name}` })),
      ),
      { arbitrary: tie("object"), weight: 3 },
      some({ type: is("array"), items: tie("schema"), minItems: is(1) }, ["type", "items"]),
      fc.tuple(fc.constantFrom(...unions), tie("schema"), tie("schema")).map(([union, a, b]) => ({ [union]: [a, b] })),
    ),
  }));
}

/** Ajv reads `nullable` as OpenAPI 3.0.3 says, and refuses it where there is no type. */
function plainAjv(document) {
  const { schema } = document.paths["/pet"].get.responses[200].content["application/json"];
  return new Ajv2020({ strict: false }).compile({ allOf: [schema], components: document.components });
}

it.each(Object.keys(SOURCES))(
  "in %s, a fit is enough, is stable, and needs each of its changes",
  async (version) => {
    const property = fc.asyncProperty(
      schemas(version, ["A", "B"]).object,
      schemas(version, ["B"]).object,
      schemas(version, []).schema,
      fc.array(value, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...Object.keys(LAYOUTS)),
      async (root, A, B, values, layout) => {
        const text = LAYOUTS[layout](SOURCES[version](root, { A, B }));
        const replies = values.map((each) => httpReply(JSON.stringify(each)));
        const fit = await fitText(text, replies);
        const fitted = fittedText(fit);
        const again = await fitText(fitted, replies);
        expect([again.before.valid, again.changes], JSON.stringify(load(fitted))).toEqual([replies.length, []]);
        if (version !== "Swagger 2.0")
          expect(
            values.filter((each) => !plainAjv(load(fitted))(each)),
            fitted,
          ).toEqual([]);

        const ids = fit.changes.map(({ id }) => id);
        for (const { id, message } of fit.changes) {
          const { tally } = await fit.prove(ids.filter((other) => other !== id));
          expect(tally.invalid, message).toBeGreaterThan(0);
        }
        const overlaid = await loadSource({ name: "api", text, overlays: [fit.overlay({ name: "fit.yaml" })] });
        expect([overlaid.valueAt(""), overlaid.catalog.findings]).toEqual([load(fitted), []]);
      },
    );
    await fc.assert(property, { seed: 15, endOnFailure: true, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 40) });
  },
  600_000,
);
