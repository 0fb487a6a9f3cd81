import { childPointer } from "../json/pointer.ts";
import { asObject, isObject } from "../json/value.ts";
import type { NamedSchema, Place } from "../model.ts";
import type { Library } from "../schema/library.ts";
import type { Target } from "../schema/registry.ts";

/** Names the members of the map at `home`. One that only points into another file is the schema that it points at. */
export function nameSchemas(library: Library, home: Place, taken: NamedSchema[] = []): NamedSchema[] {
  const { registry } = library;
  const outsideTarget = ({ value, at }: Target) => {
    const { $ref, ...siblings } = asObject(value);
    const isOutside = typeof $ref === "string" && !$ref.startsWith("#") && Object.keys(siblings).length === 0;
    return isOutside ? registry.resolve($ref, registry.around(at)) : undefined;
  };
  const written = { at: home, value: registry.valueAt(home) ?? null };
  const map = outsideTarget(written) ?? written;
  const names = new Set(taken.map(({ name }) => name));
  const members = isObject(map.value) ? Object.entries(map.value).filter(([name]) => !names.has(name)) : [];
  return members.map(([name, value]) => {
    const member = { at: childPointer(map.at, name), value };
    const outside = outsideTarget(member);
    const target = outside && library.nameAt(outside.at) === undefined ? outside : member;
    library.name(name, target, member.at, childPointer(home, name));
    return { name, at: target.at };
  });
}
