// A discriminator on a parent that lists no branches: its children name it in their `allOf`, and a tag chooses one.
import { cached, memo } from "../cached.ts";
import { childPointer } from "../json/pointer.ts";
import { asArray, asObject, asText, type Json, own, setOwn, wordOf } from "../json/value.ts";
import type { NamedSchema, Place } from "../model.ts";
import { listedValues } from "./branches.ts";
import { possibleSchemas } from "./children.ts";
import { mappedTarget } from "./convert/openapi-words.ts";
import type { Library } from "./library.ts";
import type { Bundle, Family, Lineage, Schema, SchemaObject, SchemaView } from "./model.ts";
import { forEachReached } from "./reachable.ts";
import { shapeOf } from "./shape.ts";
import { referenceName, referenceTo } from "./walk.ts";

type Member = NamedSchema & { parents: Member[]; children: Member[]; discriminator?: Json; ownTag?: string };

/** A description's named schemas, and the library that converts them. */
export type Definitions = { library: Library; schemas: NamedSchema[]; isSwagger: boolean };

const pedigreeOf = memo(({ library, schemas }: Definitions) => {
  const { registry } = library;
  const members = new Map(
    schemas.map((named): [string, Member] => [named.name, { ...named, parents: [], children: [] }]),
  );
  const inherited = new Set<Place | undefined>();
  for (const member of members.values()) {
    const raw = asObject(registry.valueAt(member.at));
    const parts = asArray(raw.allOf).map(asObject);
    const owner = [raw, ...parts].find(({ discriminator }) => discriminator !== undefined);
    if (!raw.oneOf && !raw.anyOf && !owner?.oneOf && !owner?.anyOf) member.discriminator = owner?.discriminator;
    member.ownTag = asText(raw["x-ms-discriminator-value"] ?? raw["x-discriminator-value"]);
    for (const [index, { $ref }] of parts.entries()) {
      const target = typeof $ref === "string" ? registry.resolve($ref, registry.around(member.at)) : undefined;
      const parent = target && members.get(library.nameAt(target.at) ?? "");
      if (!parent) continue;
      member.parents.push(parent);
      parent.children.push(member);
      inherited.add(childPointer(member.at, "allOf", index));
    }
  }
  return { members, inherited, families: new Map<string, Family | null>() };
});

/** The member, then its ancestors or its descendants, nearest first. */
function relatives(member: Member, way: "parents" | "children"): Member[] {
  const found = new Set([member]);
  for (const each of found) for (const next of each[way]) found.add(next);
  return [...found];
}

function familyOf(library: Library, view: SchemaView, member: Member): Family | null {
  const owners = relatives(member, "parents").filter(({ discriminator }) => discriminator !== undefined);
  const [owner] = owners;
  // Swagger writes only the field's name.
  const { propertyName = owner?.discriminator, defaultMapping } = asObject(owner?.discriminator);
  if (!owner || typeof propertyName !== "string") return null;
  const kin = relatives(member, "children");
  const names = new Set(kin.map(({ name }) => name));
  const nameOf = (reference: Json | undefined, by = owner) => {
    const target = mappedTarget(library.registry, wordOf(reference), library.registry.around(by.at));
    const name = target && library.nameAt(target.at);
    return by === member ? (name ?? member.name) : name !== undefined && names.has(name) ? name : undefined;
  };

  const heirs: Record<string, string> = {};
  for (const { name, ownTag } of kin) {
    const field = own(shapeOf(view, view.definition(name)).schema.properties, propertyName);
    const [only, other] = listedValues(view, field ?? true) ?? [];
    if (typeof only === "string" && other === undefined && !Object.hasOwn(heirs, only)) setOwn(heirs, only, name);
    setOwn(heirs, ownTag ?? name, name);
  }
  // The nearest mapping has the last word.
  for (const each of owners.toReversed()) {
    for (const [tag, reference] of Object.entries(asObject(asObject(each.discriminator).mapping))) {
      const name = nameOf(reference, each);
      if (name !== undefined) setOwn(heirs, tag, name);
    }
  }
  if (Object.values(heirs).every((name) => name === member.name)) return null;
  return { property: propertyName, heirs, fallback: defaultMapping === undefined ? undefined : nameOf(defaultMapping) };
}

/** As `bundleOf`, with the definitions that discriminators may choose, which no reference leads to. */
export function bundleWithHeirs(definitions: Definitions, view: SchemaView): Bundle {
  const { library, isSwagger } = definitions;
  const { members, inherited, families } = pedigreeOf(definitions);
  const familyNamed = (name: string) => {
    const member = members.get(name);
    return member && cached(families, name, () => familyOf(library, view, member));
  };
  const rootName = typeof view.root === "object" ? library.nameAt(view.root.$at ?? "") : undefined;
  const root = rootName !== undefined && familyNamed(rootName) ? { $ref: referenceTo(rootName) } : view.root;

  const bundle: Bundle = { root, definitions: {} };
  const lineage: Lineage = { families: {}, inherited: {}, isBinding: isSwagger };
  const starts = new Set<Schema>([root]);
  const heirs = new Set<string>();
  const addHeir = (name: string) => {
    const heir = view.definition(name);
    setOwn(bundle.definitions, name, heir);
    if (heirs.has(name)) return;
    heirs.add(name);
    starts.add(heir);
    // Whatever way an heir takes its parent in, the tag must not choose again there.
    for (const { $ref, $at = "" } of possibleSchemas(view, [heir]))
      if ($ref !== undefined) lineage.inherited[$at] = true;
  };
  const visit = ({ $ref, $at, $tag }: SchemaObject) => {
    if ($tag) bundle.lineage = lineage;
    if ($ref === undefined) return;
    if (inherited.has($at)) return setOwn(lineage.inherited, $at ?? "", true);
    const name = referenceName($ref);
    const family = !Object.hasOwn(lineage.families, name) && familyNamed(name);
    if (!family) return;
    bundle.lineage = lineage;
    setOwn(lineage.families, name, family);
    for (const heir of new Set([...Object.values(family.heirs), family.fallback ?? name])) addHeir(heir);
  };
  const seen = new Set<Schema>();
  for (const start of starts) {
    for (const [name, definition] of forEachReached({ ...view, root: start }, visit, { seen }))
      setOwn(bundle.definitions, name, definition);
  }
  return bundle;
}
