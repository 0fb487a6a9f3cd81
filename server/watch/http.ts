// Stands in front of an MCP server on HTTP.
import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { headerSecrets } from "../../app/core/secrets/headers.ts";
import type { Observer } from "./observer.ts";
import { startRelay, type Tap, type Target } from "./relay.ts";

const SIGN_IN_HINT =
  'The server asks for a sign-in. A client refuses to sign in to it at another address, so give watch a token: -H "Authorization: Bearer …".';

/** Passes every request on to the server's origin, and resolves to the address that a client is to use. */
export async function watchHttp(target: Target, port: number, observer: Observer): Promise<string> {
  return (await startRelay(target, port, mcpTap(target.url, observer))).address;
}

function mcpTap(url: URL, observer: Observer): Tap {
  return (request, path, headers) => {
    const hasCredentials = headers.some(([name]) => name.toLowerCase() === "authorization");
    const exchange = randomBytes(4).toString("hex");
    const scope = sessionScope(request) ?? exchange;
    const protocol = request.headers["mcp-protocol-version"]?.toString();
    // What else is on that origin, such as a token endpoint, is passed on unread.
    const isMcp = !/^\/\.well-known\/|\/(token|register|authorize|revoke)\b/.test(path) || request.url === url.pathname;
    const secrets = headerSecrets(headers);
    if (isMcp) observer.follow(request, { channel: "sent", framing: "body", scope, path, protocol, secrets });
    return {
      onFailure(message) {
        observer.warn(message);
        observer.note(scope, message);
        observer.endScope(exchange, message);
      },
      onReply(reply, content) {
        const { statusCode = 502 } = reply;
        if (statusCode >= 300) observer.note(scope, `${request.method} answered with HTTP ${statusCode}`);
        if (statusCode === 401 && !hasCredentials) observer.warn(SIGN_IN_HINT);
        if (!content) return observer.warn("A reply was passed on unchecked: its Content-Encoding is unknown.");
        const type = reply.headers["content-type"] ?? "";
        const framing = /event-stream/i.test(type) ? "events" : "body";
        if (isMcp && /json|event-stream/i.test(type))
          observer.follow(content, { channel: "received", framing, scope, path });
        // The client sends a redirected request again, so that is no call without a reply.
        if (statusCode === 307 || statusCode === 308) return void content.resume();
        // Within a session a reply may still come on another stream, so only an exchange that stands alone ends here.
        content
          .resume()
          .once("close", () => observer.endScope(exchange, `The response (HTTP ${statusCode}) ended without a reply.`));
      },
    };
  };
}

/** A session id is as good as a credential, so only a digest of it is recorded. */
function sessionScope({ headers }: IncomingMessage): string | undefined {
  const session = headers["mcp-session-id"];
  return session && createHash("sha256").update(String(session)).digest("hex").slice(0, 8);
}
