import { own } from "../json/value.ts";
import type { HttpTool, SecurityScheme } from "../model.ts";
import { Problem } from "../problem.ts";
import { quote } from "../text/phrases.ts";
import { HTTP_TOKEN, percentDecode, percentEncode } from "./encode.ts";
import type { Credential, HttpRequest } from "./model.ts";
import type { Fields } from "./parameters.ts";
import { webUrl } from "./server.ts";

export type Schemes = Record<string, SecurityScheme>;
type Credentials = Record<string, Credential> | undefined;
type Requirement = HttpTool["security"][number];
type Login = Pick<HttpRequest, "basic" | "grant">;

const isEntered = (credential: Credential = {}) =>
  Boolean(credential.token || credential.username || credential.password || credential.clientId);

/** The first alternative that the credentials meet in full, or else the first that they meet in part. */
function chosenRequirement(tool: HttpTool, credentials: Credentials): Requirement | undefined {
  const has = (name: string) => isEntered(own(credentials, name));
  const started = tool.security.filter((requirement) => Object.keys(requirement).some(has));
  return started.find((requirement) => Object.keys(requirement).every(has)) ?? started[0];
}

/** Only the credentials that a call of this tool sends. */
export function usedCredentials(tool: HttpTool, credentials: Credentials): Record<string, Credential> {
  const requirement = chosenRequirement(tool, credentials) ?? {};
  const used = ([name, credential]: [string, Credential]) => Object.hasOwn(requirement, name) && isEntered(credential);
  return Object.fromEntries(Object.entries(credentials ?? {}).filter(used));
}

/** Adds keys and tokens to `fields`, and returns what the runner must still turn into a header. */
export function addCredentials(fields: Fields, tool: HttpTool, schemes: Schemes, all: Credentials, server: URL): Login {
  const login = loginInAddress(server);
  const requirement = chosenRequirement(tool, all);
  for (const [name, credential] of Object.entries(usedCredentials(tool, all))) {
    const scheme = own(schemes, name) ?? { type: "bearer" };
    const { token, username = "", password = "", clientId, clientSecret = "", tokenUrl } = credential;
    if (scheme.type === "basic") login.basic = { username, password };
    else if (token) addToken(fields, scheme, token);
    else if (clientId) {
      if (!tokenUrl) throw new Problem(`The client credentials for ${quote(name)} need a token URL.`);
      const scopes = credential.scope?.match(/\S+/g) ?? own(requirement, name) ?? [];
      login.grant = { tokenUrl: webUrl(tokenUrl, server.href).href, clientId, clientSecret, scopes };
    }
  }
  return login;
}

/** In these a secret is never sent as it stands: it answers the server's challenge, or signs the request. */
const COMPUTED = /^(digest|negotiate|ntlm|kerberos|hoba|mutual|scram-.*|concealed|dpop|oauth|hawk|aws4-.*|signature)$/i;

/** Why no secret can be sent under this scheme. */
export function whyUnsupported(scheme: SecurityScheme): string | undefined {
  if (scheme.type !== "other") return undefined;
  if (/^mutualTLS$/i.test(scheme.name)) return "mutualTLS needs a client certificate, which Outshape does not send.";
  if (!COMPUTED.test(scheme.name)) return undefined;
  return `${quote(scheme.name)} authorization answers a challenge or signs the request, which Outshape does not do. Send a finished Authorization header instead.`;
}

/** A token that was pasted with its scheme's name does not get it twice. */
function authorization(scheme: SecurityScheme, token: string): string {
  const unsupported = whyUnsupported(scheme);
  if (unsupported) throw new Problem(unsupported);
  const name = scheme.type === "other" && HTTP_TOKEN.test(scheme.name) ? scheme.name : "Bearer";
  const isNamed = token.toLowerCase().startsWith(`${name.toLowerCase()} `);
  return `${name} ${isNamed ? token.slice(name.length).trimStart() : token}`;
}

function addToken(fields: Fields, scheme: SecurityScheme, token: string): void {
  if (scheme.type !== "apiKey") fields.headers.push(["Authorization", authorization(scheme, token)]);
  else if (scheme.in === "header") fields.headers.push([scheme.name, token]);
  else if (scheme.in === "cookie") fields.cookies.push(`${scheme.name}=${token}`);
  else fields.query.push(`${percentEncode(scheme.name)}=${percentEncode(token)}`);
}

function loginInAddress({ username, password }: URL): Login {
  if (!username && !password) return {};
  return { basic: { username: percentDecode(username), password: percentDecode(password) } };
}
