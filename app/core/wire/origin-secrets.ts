import { mapValues } from "../json/value.ts";
import { replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { MASK, maskData } from "../secrets/mask.ts";
import { headerSecrets, isSecretHeader } from "../secrets/names.ts";
import type { SourceOrigin } from "./origin.ts";

type Hide = (secret: string) => string;

function hideSecrets(origin: SourceOrigin, plainVariables: string[], hide: Hide): SourceOrigin {
  if ("url" in origin) {
    for (const part of headerSecrets(Object.entries(origin.headers ?? {}))) hide(part);
    const headers = mapValues(origin.headers ?? {}, (value, name) => (isSecretHeader(name) ? hide(value) : value));
    const hidden = { ...origin, url: replaceSecretsInUrl(origin.url, hide), headers };
    if (!hidden.oauth?.clientSecret) return hidden;
    return { ...hidden, oauth: { ...hidden.oauth, clientSecret: hide(hidden.oauth.clientSecret) } };
  }
  if (!("program" in origin)) return origin;
  const { args, env = {} } = origin.program;
  const program = {
    ...origin.program,
    args: replaceSecretWords(args, hide),
    env: mapValues(env, (value, name) => (plainVariables.includes(name) || value === "" ? value : hide(value))),
  };
  return { ...origin, program };
}

/** The secrets in an origin's headers, variables, URL and arguments. */
export function secretsOf(origin: SourceOrigin, plainVariables: string[] = []): string[] {
  const found = new Set<string>();
  hideSecrets(origin, plainVariables, (secret) => {
    found.add(secret);
    return MASK;
  });
  found.delete(MASK);
  return [...found];
}

/** An origin as it may be stored or shown. `others` are secrets that are known from elsewhere. */
export function withoutSecrets(origin: SourceOrigin, others: string[] = [], plain: string[] = []): SourceOrigin {
  // A variable may well name a folder, and a source whose path was masked could not be found again.
  if (origin.demo || origin.kind === "file" || origin.kind === "text") return origin;
  const masked = maskData(
    hideSecrets(origin, plain, () => MASK),
    [...secretsOf(origin, plain), ...others],
  );
  if ("program" in origin && "program" in masked) masked.program.cwd = origin.program.cwd;
  return { ...masked, kind: origin.kind } as SourceOrigin;
}

/** Whether the user must enter something again before this origin can be opened. */
export const lacksSecrets = (origin: SourceOrigin): boolean => JSON.stringify(origin).includes(MASK);
