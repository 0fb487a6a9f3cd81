// Where one value says what another is: `{"name": "DB_PASSWORD", "value": …}`, `{"kind": "Secret", "data": …}` and
// `["--token", …]`.
import { Grade, gradeOf, wordsOf } from "./grade.ts";

/** What an object's members say of the rest: the grade of its `value`, and whether it is a secret by its kind. */
export type Speech = { grade: Grade; isSecretKind: boolean; isWebKey?: boolean };

type Role = "name" | "kind" | "value" | "content" | "privatePart" | "other";

const ROLES = new Map<string, Role>([
  ...["name", "key", "header", "field", "label", "variable"].map((word) => [word, "name"] as const),
  ...["kind", "type"].map((word) => [word, "kind"] as const),
  ...["value", "values", "val"].map((word) => [word, "value"] as const),
  ...["data", "content", "text", "payload", "body"].map((word) => [word, "content"] as const),
]);

const MAY_HAVE_ROLE = new RegExp([...ROLES.keys()].join("|"), "i");

/** Not a bare `token`, which is what a language model streams. */
const SECRET_KIND =
  /(secret|password|credential|secure|concealed|apikey|privatekey|(api|access)token)s?(list|text|string)?$/;
const LONGEST_NAME = 80;
const MOST_REMEMBERED = 10_000;
const roles = new Map<string, Role>();

/** Of a JSON Web Key, by RFC 7518. */
const PRIVATE_PARTS = new Set(["d", "p", "q", "dp", "dq", "qi", "k"]);

export function roleOf(key: string): Role {
  if (key.length <= 2) return PRIVATE_PARTS.has(key) ? "privatePart" : "other";
  if (!MAY_HAVE_ROLE.test(key)) return "other";
  let role = roles.get(key);
  if (role) return role;
  if (key.length > LONGEST_NAME) return "other";
  role = ROLES.get(wordsOf(key).at(-1) ?? "") ?? "other";
  if (roles.size > MOST_REMEMBERED) roles.clear();
  roles.set(key, role);
  return role;
}

const MENTION = /pass|pw|secret|secure|concealed|token|key|auth|cred|cookie|pin|otp|jwt/i;

/** `before`, unless this member adds to it. */
export function speechOf(key: string, value: string, before: Speech): Speech {
  if (key === "kty") return before.isWebKey ? before : { ...before, isWebKey: true };
  const role = roleOf(key);
  if ((role !== "name" && role !== "kind") || value.length > LONGEST_NAME || !MENTION.test(value)) return before;
  if (role === "kind") {
    return !before.isSecretKind && SECRET_KIND.test(wordsOf(value).join(""))
      ? { ...before, isSecretKind: true }
      : before;
  }
  const grade = gradeOf(value, "variable");
  return grade > Grade.none && grade > before.grade ? { ...before, grade } : before;
}

/** As in `{"value": …, "sensitive": true}`. */
export const speechOfFlag = (key: string, before: Speech): Speech =>
  before.grade < Grade.text && /^(is_?)?(secret|sensitive|secured|masked)$/i.test(key)
    ? { ...before, grade: Grade.text }
    : before;

/** The grade of a list's item, from the one before it: a flag, or the name at the start of a pair. */
export function afterItem(previous: string, index: number): Grade {
  if (/^--[\w.-]+$/.test(previous)) return gradeOf(previous, "flag");
  const isName = index === 1 && /^[\w-]{2,80}$/.test(previous) && MENTION.test(previous);
  // A list of names starts the same way.
  return isName && gradeOf(previous, /^x-/i.test(previous) ? "header" : "field") >= Grade.freeText
    ? Grade.likely
    : Grade.label;
}
