import { mapValues } from "../json/value.ts";
import { boundSecrets } from "../secrets/bound.ts";
import { isSecretHeader } from "../secrets/headers.ts";
import { replaceEntered, replaceSecretsInUrl, replaceSecretWords } from "../secrets/inline.ts";
import { hiding } from "../secrets/known.ts";
import { isMasked, MASK } from "../secrets/mask.ts";
import { mapStrings } from "../secrets/strings.ts";
import type { SourceOrigin } from "./origin.ts";

type Hide = (secret: string) => string;

/** Headers and variables are masked whole, so `hide` hears only of what stands elsewhere. */
function hideSecrets({ secrets = [], ...origin }: SourceOrigin, plainVariables: string[], hide: Hide): SourceOrigin {
  const unentered = (text: string) => replaceEntered(text, secrets, () => MASK);
  if ("url" in origin) {
    const headers = mapValues(origin.headers ?? {}, (value, name) =>
      isSecretHeader([name, value]) ? MASK : unentered(value),
    );
    const hidden = { ...origin, url: unentered(replaceSecretsInUrl(origin.url, hide)), headers };
    if (!hidden.oauth?.clientSecret) return hidden;
    return { ...hidden, oauth: { ...hidden.oauth, clientSecret: hide(hidden.oauth.clientSecret) } };
  }
  if (!("program" in origin)) return origin;
  const { args, env = {} } = origin.program;
  const program = {
    ...origin.program,
    args: replaceSecretWords(args, hide).map(unentered),
    env: mapValues(env, (value, name) => (plainVariables.includes(name) || value === "" ? value : MASK)),
  };
  return { ...origin, program };
}

/** What to look for in other text, of the secrets in an origin's headers, variables, URL and arguments. */
export function secretsOf(origin: SourceOrigin, plainVariables: string[] = []): string[] {
  const headers = Object.entries(("url" in origin && origin.headers) || {});
  const env = Object.entries(("program" in origin && origin.program.env) || {});
  const found = new Set([...(origin.secrets ?? []), ...boundSecrets({ headers, env }, plainVariables)]);
  hideSecrets(origin, plainVariables, (secret) => {
    found.add(secret);
    return MASK;
  });
  return [...found].filter((secret) => !isMasked(secret));
}

/** An origin as it may be stored or shown. `others` are secrets that are known from elsewhere. */
export function withoutSecrets(origin: SourceOrigin, others: string[] = [], plain: string[] = []): SourceOrigin {
  // A variable may well name a folder, and a source whose path was masked could not be found again.
  if (origin.demo || origin.kind === "file" || origin.kind === "text") return origin;
  const known = hiding([...secretsOf(origin, plain), ...others]);
  const masked = mapStrings(
    hideSecrets(origin, plain, () => MASK),
    known,
  );
  if ("program" in origin && "program" in masked) masked.program.cwd = origin.program.cwd;
  return { ...masked, kind: origin.kind } as SourceOrigin;
}
