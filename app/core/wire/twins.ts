// Two sources with one command or URL are still two when their variables or headers say so.
import { own } from "../json/value.ts";
import { isSecretName } from "../secrets/classify.ts";
import { isMasked } from "../secrets/mask.ts";

type Values = Record<string, string>;
export type Entered = { env?: Values; headers?: Values };

/**
 * A new token, a variable that only one has and a value that was not kept make no other source. With `strictly`,
 * every difference that can be seen does.
 */
export function differInValues(a: Entered, b: Entered, strictly = false): boolean {
  return (["env", "headers"] as const).some((field) =>
    Object.keys({ ...a[field], ...b[field] }).some((name) => {
      const values = [own(a[field], name), own(b[field], name)];
      if (values[0] === values[1] || values.some(isMasked)) return false;
      return strictly || !(values.includes(undefined) || isSecretName(name, field === "env" ? "variable" : "header"));
    }),
  );
}
