import { equalJson } from "../json/equal.ts";
import { type Json, type JsonObject, typeOf } from "../json/value.ts";
import { isMasked } from "../secrets/mask.ts";
import { columnsOf, groupBy } from "./columns.ts";

type Branch = { tags: Json[]; members: JsonObject[] };
export type TaggedUnion = { property: string; branches: Branch[] };

/** A name like these is believed on one sample of each kind. Any other must repeat its values in different objects. */
const TAG_NAME =
  /^[_$@]*(type|kind|tag|typename|object|event|op|action|variant|ok|success)$|[a-z](Type|Kind|_type|_kind)$/;
/** These tell one record from another, and repeat whenever a record is fetched again. */
const IDENTITY = /^_?(id|uuid|key|name|title|slug|login|username|email|url|uri|path|sha)$|[a-z](Id|ID|_id)$/;
const MOST_TAGS = 64;
const MOST_CANDIDATES = 4;

/** The objects in groups, if the value of one field foretells which other fields they have. */
export function splitByTag(objects: JsonObject[], columns: Map<string, Json[]>): TaggedUnion | undefined {
  const candidates = [...columns]
    .filter(([key, values]) => values.length === objects.length && !IDENTITY.test(key) && couldBeTags(values))
    .map(([key]) => key)
    .sort((a, b) => Number(TAG_NAME.test(b)) - Number(TAG_NAME.test(a)));
  for (const property of candidates.slice(0, MOST_CANDIDATES)) {
    const groups = [...groupBy(objects, (object) => object[property] as Json)];
    if (!TAG_NAME.test(property) && groups.some(([, members]) => areCopies(members))) continue;
    const branches = branchesOf(groups);
    if (branches.length > 1) return { property, branches };
  }
  return undefined;
}

const areCopies = (members: JsonObject[]) => members.every((member) => equalJson(member, members[0]));

function couldBeTags(values: Json[]): boolean {
  const type = typeof values[0];
  if (type !== "string" && type !== "boolean") return false;
  const distinct = new Set<Json>();
  for (const value of values)
    if (typeof value !== type || isMasked(value) || distinct.add(value).size > MOST_TAGS) return false;
  return distinct.size > 1;
}

/** Groups share a branch unless some field tells them apart. */
function branchesOf(groups: [tag: Json, members: JsonObject[]][]): Branch[] {
  const branches: (Branch & { summary: FieldSummary })[] = [];
  for (const [tag, members] of groups) {
    const summary = summaryOf(members);
    const like = branches.find((branch) => !setsApart(branch.summary, summary) && !setsApart(summary, branch.summary));
    if (like) Object.assign(like, { tags: [...like.tags, tag], members: like.members.concat(members) });
    else branches.push({ tags: [tag], members, summary });
  }
  return branches;
}

/** For each field: whether all members have it, and what it holds, as types or the keys of objects. */
type FieldSummary = Map<string, { always: boolean; holds: Set<string> }>;

function summaryOf(members: JsonObject[]): FieldSummary {
  const summary: FieldSummary = new Map();
  for (const [key, values] of columnsOf(members)) {
    const holds = new Set<string>();
    for (const value of values) {
      const type = typeOf(value);
      if (type === "object") for (const inner of Object.keys(value as JsonObject)) holds.add(`.${inner}`);
      else if (type !== "null") holds.add(type);
    }
    summary.set(key, { always: values.length === members.length, holds });
  }
  return summary;
}

/** Whether all of `one` have a field that `other` never has, or has only with quite different content. */
function setsApart(one: FieldSummary, other: FieldSummary): boolean {
  return [...one].some(([key, { always, holds }]) => {
    const theirs = other.get(key)?.holds;
    if (!always || !theirs) return always;
    return holds.size > 0 && theirs.size > 0 && ![...holds].some((held) => theirs.has(held));
  });
}
