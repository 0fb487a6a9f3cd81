import { type Schemes, whyUnsupported } from "../../core/call/credentials.ts";
import type { Bound, Credential } from "../../core/call/model.ts";
import { own } from "../../core/json/value.ts";
import type { HttpTool, SecurityScheme } from "../../core/model.ts";
import { enterFor } from "../../state/runs/settings.ts";
import { Row } from "./Row.tsx";
import { SecretInput } from "./SecretInput.tsx";
import { Section } from "./Section.tsx";

type Entry = [key: keyof Credential, label: string, secret: boolean];

const ROWS: Record<SecurityScheme["type"], Entry[]> = {
  apiKey: [["token", "API key", true]],
  basic: [
    ["username", "User name", false],
    ["password", "Password", true],
  ],
  bearer: [["token", "Bearer token", true]],
  oauth2: [["token", "Access token", true]],
  other: [["token", "Token", true]],
};

const CLIENT_ROWS: Entry[] = [
  ["clientId", "Client ID", false],
  ["clientSecret", "Client secret", true],
  ["scope", "Other scopes", false],
  ["tokenUrl", "Token URL", false],
];

function kindOf(scheme: SecurityScheme): string {
  if (scheme.type === "apiKey")
    return `sent as the ${scheme.in === "query" ? "query parameter" : scheme.in} ${scheme.name}`;
  if (scheme.type === "oauth2") return scheme.tokenUrl ? "OAuth: client credentials, or a token" : "OAuth";
  return scheme.type === "other" ? scheme.name : `HTTP ${scheme.type}`;
}

type Props = { tool: HttpTool; schemes: Schemes; origin: string; bound: Bound };

export function Credentials({ tool, schemes, origin, bound }: Props) {
  const names = [...new Set(tool.security.flatMap((requirement) => Object.keys(requirement)))];
  if (names.length === 0) return null;
  return (
    <Section title="Credentials" note={`for ${origin} only, kept in memory`}>
      {names.map((name) => {
        const scheme = own(schemes, name) ?? { type: "bearer" };
        const tokenUrl = scheme.type === "oauth2" ? scheme.tokenUrl : undefined;
        const credential = { tokenUrl, ...own(bound.credentials, name) };
        const unsupported = whyUnsupported(scheme);
        const rows = unsupported ? [] : [...(tokenUrl ? CLIENT_ROWS : []), ...ROWS[scheme.type]];
        const enter = (change: Credential) =>
          enterFor(origin, (before) => ({
            ...before,
            credentials: { ...before.credentials, [name]: { ...credential, ...change } },
          }));
        return (
          <fieldset key={name} aria-label={name} className="flex min-w-0 flex-col gap-1.5 pb-1 text-xs">
            <p title={scheme.description} className="truncate text-faint">
              <span className="font-mono text-ink">{name}</span> · {kindOf(scheme)}
            </p>
            {unsupported && <p className="text-muted">{unsupported}</p>}
            {rows.map(([key, label, secret]) => (
              <Row key={key} label={label}>
                <SecretInput
                  label={label}
                  secret={secret}
                  value={credential[key] ?? ""}
                  onChange={(value) => enter({ [key]: value })}
                />
              </Row>
            ))}
          </fieldset>
        );
      })}
    </Section>
  );
}
