// Why a valid value has fields that its schema does not declare.
import { asObject, type Json } from "../../json/value.ts";
import type { Finding } from "../../model.ts";
import { isSecretName } from "../../secrets/classify.ts";
import { listOf, quote } from "../../text/phrases.ts";
import type { Setting } from "../model.ts";
import { misspelt } from "./spelling.ts";
import { failureHint, failureKeyOf, namingHint } from "./wording.ts";

export type Strays = {
  /** Each name, with the declared fields that its first object lacks. */
  names: Map<string, () => string[]>;
  /** Whether the value is an object that has none of its declared fields. */
  isAllStray: boolean;
};

function hintFor({ names, isAllStray }: Strays, root: Json, setting: Setting): string | undefined {
  const first = [...names.keys()].slice(0, 200);
  const failure = failureKeyOf(
    asObject(root),
    first.filter((name) => Object.hasOwn(asObject(root), name)),
    isAllStray,
  );
  if (failure !== undefined && !setting.isFailure) return failureHint(failure, setting);
  const secret = first.find((name) => isSecretName(name));
  if (secret !== undefined)
    return `${quote(secret)} is named like a secret, and spreading an upstream object into a reply is how secrets leak. Declare what is meant to be sent, and strip the rest.`;
  for (const name of first.slice(0, 20)) {
    const meant = misspelt(name, names.get(name)?.() ?? []);
    if (meant !== undefined) return namingHint(name, meant, setting);
  }
  if (!isAllStray) return undefined;
  return setting.isFailure
    ? "The server's errors have another form than the description says. Describe the one that it sends."
    : "It passes only because no field is required. The schema may describe another reply, or lack a wrapper.";
}

export function undeclaredFinding(strays: Strays, root: Json, setting: Setting): Finding {
  const { names, isAllStray } = strays;
  const fields = `${names.size > 1 ? "fields" : "field"} ${listOf([...names.keys()].map(quote), "and")}`;
  const hint = hintFor(strays, root, setting);
  return isAllStray
    ? {
        rule: "no-declared-field",
        severity: "warning",
        message: `The reply has none of the declared fields. It has the ${fields}.`,
        hint,
      }
    : { rule: "undeclared-field", severity: "info", message: `The schema does not declare the ${fields}.`, hint };
}
