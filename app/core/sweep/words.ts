// Names read as English words, which is all that ties a parameter to the replies that could fill it.

/** `getHTTPServer_v2` is get, http, server and v2. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([\p{Ll}\d])(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3 $2$4")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

/** The same for every way of joining the words. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** What a noun's singular and plural share. It need not be a word. */
export function stemOf(word: string): string {
  if (word === "people") return "person";
  if (word === "children") return "child";
  if (word.length <= 3) return word === "ids" ? "id" : word;
  return word
    .replace(/ies$/, "y")
    .replace(/ves$/, "f")
    .replace(/(?<=[^s])s$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..[^s])s$/, "");
}

/** Words that name a record's identifier, and not the record. */
export const ID_WORDS = new Set(
  "id uid uuid guid sid gid pk key slug name code number num no index idx login handle sha hash ref identifier".split(
    " ",
  ),
);

const FILLERS = new Set(
  `get list read fetch find search query show describe retrieve view lookup look up load browse all by for of the a an my me
  current info detail details data item items result results record records value values entries entry object objects content
  api v1 v2 v3 node nodes edges rows hits response summary`.split(/\s+/),
);

/** What a user is called by the part that they play. */
const ROLES = new Set("author owner assignee creator reporter sender member person".split(" ").map(stemOf));

/** The whole of a compound noun, then its head: `branch_protections` is branchprotection and protection. */
export function nounsOf(words: string[]): string[] {
  const telling = words.filter((word) => !FILLERS.has(word));
  // "Items" and "nodes" are fillers, unless nothing else is named.
  const stems = (telling.length > 0 ? telling : words.slice(-1)).map(stemOf);
  const head = stems.at(-1);
  if (head === undefined) return [];
  return [...new Set([stems.join(""), ...(/^\d+$/.test(head) ? [] : [head]), ...(ROLES.has(head) ? ["user"] : [])])];
}

export const isFiller = (name: string): boolean => wordsOf(name).every((word) => FILLERS.has(word));

/** `shelf_id` is a shelf's id, `username` a user's name, and `isbn` just that. */
export function splitName(name: string): { words: string[]; idWord?: string } {
  const words = wordsOf(name);
  const last = (words.at(-1) ?? "").replace(/^(id|name|key|code|slug|uuid|number)s$/, "$1");
  if (ID_WORDS.has(last))
    return { words: words.slice(0, -1).filter((word) => word !== "or" && !ID_WORDS.has(word)), idWord: last };
  const [, noun, idWord] = /^(.{3,})(name|id)$/.exec(last) ?? [];
  return noun ? { words: [...words.slice(0, -1), noun], idWord } : { words };
}
