import { mapValues } from "../json/value.ts";
import { MASK, maskData } from "../secrets/mask.ts";
import { headerSecrets, isSecretArgument, isSecretHeader } from "../secrets/names.ts";
import type { SourceOrigin } from "./origin.ts";

type Hide = (secret: string) => string;

const isSecretName = (name: string) => isSecretArgument(name) || /(^|[-_])(key|token|secret|sig(nature)?)$/i.test(name);

const hideInUrl = (text: string, hide: Hide): string =>
  text
    .replace(/(:\/\/[^\s/:@]*:)([^\s/]+)(?=@)/, (_, before, password) => before + hide(password))
    .replace(/([?&])([^=&#?]+)=([^&#]+)/g, (all, lead, name, value) =>
      isSecretName(name) ? `${lead}${name}=${hide(value)}` : all,
    );

/** Servers are often given a secret as `--token x`, `API_KEY=x`, `Authorization: x` or inside a database's URL. */
function hideInArgument(word: string, previous: string, hide: Hide): string {
  if (/^-[\w-]+$/.test(previous) && isSecretName(previous) && !word.startsWith("-")) return hide(word);
  const [, lead, name = "", sign, value = ""] =
    /^(--[\w-]+=(?=[\w-]+[=:]))?([\w-]+)(=|: ?(?!\/\/))(.+)$/s.exec(word) ?? [];
  if (sign === "=" && isSecretName(name)) return `${lead ?? ""}${name}=${hide(value)}`;
  if (sign?.startsWith(":") && isSecretHeader(name)) {
    for (const part of headerSecrets([[name, value]])) hide(part);
    return `${lead ?? ""}${name}${sign}${hide(value)}`;
  }
  return hideInUrl(word, hide);
}

function hideSecrets(origin: SourceOrigin, plainVariables: string[], hide: Hide): SourceOrigin {
  if ("url" in origin) {
    for (const part of headerSecrets(Object.entries(origin.headers ?? {}))) hide(part);
    const headers = mapValues(origin.headers ?? {}, (value, name) => (isSecretHeader(name) ? hide(value) : value));
    const hidden = { ...origin, url: hideInUrl(origin.url, hide), headers };
    if (hidden.kind !== "mcp-http" || !hidden.oauth?.clientSecret) return hidden;
    return { ...hidden, oauth: { ...hidden.oauth, clientSecret: hide(hidden.oauth.clientSecret) } };
  }
  if (!("program" in origin)) return origin;
  const { args, env = {} } = origin.program;
  const program = {
    ...origin.program,
    args: args.map((word, index) => hideInArgument(word, args[index - 1] ?? "", hide)),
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
  const masked = maskData(
    hideSecrets(origin, plain, () => MASK),
    [...secretsOf(origin, plain), ...others],
  );
  // A variable's value may well be a word such as `mcp-stdio`.
  return { ...masked, kind: origin.kind } as SourceOrigin;
}

/** Whether the user must enter something again before this origin can be opened. */
export const lacksSecrets = (origin: SourceOrigin): boolean => JSON.stringify(origin).includes(MASK);
