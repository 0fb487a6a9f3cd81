import { asObject, asText, type JsonObject } from "../../json/value.ts";
import type { HttpTool, NamedSchema } from "../../model.ts";
import { Problem } from "../../problem.ts";
import { type Draft, draftOf } from "../../schema/dialect.ts";
import { Library } from "../../schema/library.ts";
import { Registry } from "../../schema/registry.ts";
import { preview } from "../../text/phrases.ts";
import type { Files, Reader } from "../files.ts";
import { nameSchemas } from "../named-schemas.ts";
import { schemaPlaces } from "../schema-places.ts";
import { type Source, sourceOf } from "../source.ts";
import { readSecuritySchemes, readServers } from "./access.ts";
import { readOperations } from "./operations.ts";
import { Parts } from "./parts.ts";

function readVersion(root: JsonObject): { format: string; draft: Draft } {
  const written = root.openapi ?? root.swagger ?? null;
  // Unquoted in YAML, 2.0 and 3.0 are numbers.
  const version = (asText(written) ?? "").replace(/^\d$/, "$&.0");
  if (!("openapi" in root) && version.startsWith("2.")) return { format: "Swagger 2.0", draft: 4 };
  if (!("openapi" in root && version.startsWith("3."))) {
    const key = "openapi" in root ? "openapi" : "swagger";
    throw new Problem(
      `This has "${key}": ${preview(written)}. Expected "swagger": "2.0", or "openapi" with a version from 3.0 to 3.2.`,
    );
  }
  const draft = version.startsWith("3.0") ? 4 : (draftOf(asText(root.jsonSchemaDialect) ?? "") ?? 2020);
  return { format: `OpenAPI ${version}`, draft };
}

export async function readOpenApi(files: Files, reader?: Reader): Promise<Source> {
  const root = asObject(files.main.value);
  const { format, draft } = readVersion(root);
  const registry = new Registry({ draft, manner: "openapi" });
  await files.register(registry, reader);

  const parts = new Parts(root, registry);
  const library = new Library(registry);
  const components = nameSchemas(library, `${parts.child(parts.root, "components")?.at ?? "/components"}/schemas`);
  const declared = [...components, ...nameSchemas(library, "/definitions", components)];
  const servers = readServers(parts, root) ?? [];
  const tools = readOperations(parts, servers);
  const securitySchemes = readSecuritySchemes(parts);
  const { title, version, description } = asObject(root.info);
  return sourceOf(
    files,
    {
      kind: "openapi",
      title: asText(title) || files.main.name,
      version: asText(version),
      description: asText(description),
      format,
      tools,
      schemas: files.count > 1 ? withOutsideSchemas(library, tools, declared) : declared,
      servers,
      securitySchemes,
      findings: parts.findings,
    },
    () => library,
  );
}

/** A description split over files often declares no schemas, and names them by their files alone. */
function withOutsideSchemas(library: Library, tools: HttpTool[], declared: NamedSchema[]): NamedSchema[] {
  for (const place of tools.flatMap(schemaPlaces)) library.view(place, "output");
  const isWhole = ({ at }: NamedSchema) => !at.startsWith("/") && !/#.*\/(properties|items|allOf)\b/.test(at);
  return [...declared, ...library.definitions().slice(declared.length).filter(isWhole)];
}
