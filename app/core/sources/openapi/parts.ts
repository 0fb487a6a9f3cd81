import { childPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Finding, Place } from "../../model.ts";
import { explainMissingTarget } from "../../schema/missing-target.ts";
import type { Registry } from "../../schema/registry.ts";
import { preview } from "../../text/phrases.ts";

/** An object of the description, and where it stands once references have been followed. */
export type Part = {
  value: JsonObject;
  at: Place;
  /** Of the keys that stand elsewhere: beside the reference that led here. */
  places?: Map<string, Place>;
};

const placeOfKey = ({ at, places }: Part, key: string) => places?.get(key) ?? childPointer(at, key);

/** Reads the parts of one description. A broken part is reported and left out. */
export class Parts {
  readonly root: Part;
  readonly isSwagger: boolean;
  readonly #registry: Registry;
  readonly #findings = new Map<string, Finding>();

  constructor(root: JsonObject, registry: Registry) {
    this.root = { value: root, at: "" };
    this.isSwagger = !("openapi" in root);
    this.#registry = registry;
  }

  get findings(): Finding[] {
    return [...this.#findings.values()];
  }

  report(at: Place, message: string, more?: Partial<Finding>): void {
    this.#findings.set(at + message, { rule: "broken-part", severity: "error", message, schemaPointer: at, ...more });
  }

  child(parent: Part | undefined, key: string): Part | undefined {
    const value = parent?.value[key];
    return parent && value !== undefined ? this.#follow(value, placeOfKey(parent, key)) : undefined;
  }

  /** The members of a map. */
  members(parent: Part | undefined, key: string): [name: string, member: Part][] {
    const map = this.child(parent, key);
    const members: [string, Part][] = [];
    for (const name in map?.value) {
      const member = this.child(map, name);
      if (member) members.push([name, member]);
    }
    return members;
  }

  /** The path items of `paths` or `webhooks`. Unlike other parts, each keeps what stands beside its reference. */
  pathItems(key: string): [name: string, item: Part][] {
    const map = this.child(this.root, key);
    if (!map) return [];
    return Object.entries(map.value).flatMap(([name, written]): [string, Part][] => {
      // A webhook's name may start like an extension.
      if (name.startsWith("x-") && (key === "paths" || !isObject(written))) return [];
      const at = childPointer(map.at, name);
      const target = this.child(map, name);
      if (!isObject(written) || typeof written.$ref !== "string") return target ? [[name, target]] : [];
      const { $ref: _, ...beside } = written;
      const places = new Map(Object.keys(beside).map((each) => [each, childPointer(at, each)]));
      return [[name, { at, ...target, value: { ...target?.value, ...beside }, places }]];
    });
  }

  items(parent: Part, key: string): Part[] {
    const list = parent.value[key] ?? [];
    if (Array.isArray(list))
      return list.flatMap((item, index) => this.#follow(item, childPointer(placeOfKey(parent, key), index)) ?? []);
    this.report(placeOfKey(parent, key), `"${key}" must be a list, not ${preview(list)}.`);
    return [];
  }

  #follow(value: Json, at: Place, passed: Place[] = []): Part | undefined {
    if (value === null) return { value: {}, at };
    if (!isObject(value)) {
      this.report(at, `This must be an object, not ${preview(value)}.`);
      return undefined;
    }
    const { $ref } = value;
    if (typeof $ref !== "string") return { value, at };
    const resource = this.#registry.around(at);
    const target = this.#registry.resolve($ref, resource);
    if (!target) {
      const { message, hint } = explainMissingTarget(this.#registry, $ref, resource);
      this.report(`${at}/$ref`, message, { rule: "dangling-ref", hint });
    } else if (passed.includes(target.at)) {
      this.report(`${at}/$ref`, "This reference leads back to itself.", { rule: "reference-loop" });
    } else {
      const part = this.#follow(target.value, target.at, [...passed, at]);
      return part && value.description ? { ...part, value: { ...part.value, description: value.description } } : part;
    }
    return undefined;
  }
}

export const placeOf = (part: Part, key: string): Place | undefined =>
  (part.value[key] ?? null) === null ? undefined : placeOfKey(part, key);
