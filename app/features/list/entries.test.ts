import { describe, expect, test } from "vitest";
import { filterSections, rowsOf, sectionsOf } from "./entries.ts";

const operation = (id: string, method: string, path: string, group?: string) => ({
  id,
  method,
  path,
  group,
  hasSchema: true,
});

const sections = sectionsOf({
  kind: "openapi",
  tools: [
    operation("getPet", "GET", "/pets/{id}", "pets"),
    operation("listPets", "GET", "/pets", "pets"),
    operation("placeOrder", "POST", "/orders", "store"),
    operation("addPet", "POST", "/pets", "pets"),
    operation("ping", "GET", "/health"),
  ],
  schemas: ["NewPet", "Pet"],
});

const shown = (filter: string) =>
  rowsOf(filterSections(sections, filter, () => true))
    .map(({ section, entry }) => entry?.name ?? `[${section.title}]`)
    .join(" ");

describe("the list", () => {
  test.each([
    ["", "[pets] getPet listPets addPet [store] placeOrder [Other] ping [Schemas] NewPet Pet"],
    ["get  /pets", "[pets] listPets getPet"],
    ["post /pets", "[pets] addPet"],
    ["  STORE ", "[store] placeOrder"],
    ["pet", "[Schemas] Pet NewPet [pets] getPet listPets addPet"],
    [".*", ""],
  ])("filtered by %j", (filter, expected) => {
    expect(shown(filter)).toBe(expected);
  });

  test("names tools that have no groups after their kind, and leaves out an empty section", () => {
    const plain = sectionsOf({ kind: "mtp", tools: [{ id: "add", hasSchema: false }], schemas: [] });
    expect(filterSections(plain, "", () => true).map(({ title }) => title)).toEqual(["Commands"]);
  });
});
