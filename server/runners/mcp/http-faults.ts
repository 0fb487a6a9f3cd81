import { InsufficientScopeError, SdkError, SdkErrorCode, SdkHttpError, SseError } from "@modelcontextprotocol/client";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import type { Finding } from "../../../app/core/model.ts";
import { quote } from "../../../app/core/text/phrases.ts";
import { explainNetworkFailure } from "../network-failure.ts";
import { Failure } from "./model.ts";

/** The address answers, but not in this transport. */
export class WrongTransport extends Failure {}

/** The server answered `initialize` with HTTP 500. */
export class BrokenAtHandshake extends Failure {}

const HOST_HINT =
  "The server guards against DNS rebinding, and this host is not on its list. Add it to the allowed hosts (allowed_hosts in Python, allowedHosts in TypeScript), or connect by a name that is listed.";

const STATUS_HINTS = new Map([
  [
    401,
    "The server does not accept the credentials. Give a valid token in an Authorization header, or leave that header out to sign in.",
  ],
  [403, "The credentials lack a permission, or the server refuses this Host or Origin."],
  [404, "Check the path: MCP endpoints usually end in /mcp, or in /sse for the older transport."],
  [405, "Check the path: MCP endpoints usually end in /mcp, or in /sse for the older transport."],
  [421, HOST_HINT],
]);

/** Says why a request failed. `method` is that of the request, unless it was a notification. */
export function httpFailure(error: unknown, url: URL, method?: string): unknown {
  if (error instanceof Failure) return error;
  if (error instanceof InsufficientScopeError) {
    return new Failure(errorFinding("sign-in", `The token lacks the scope ${quote(error.requiredScope ?? "")}.`));
  }
  if (error instanceof SdkHttpError || error instanceof SseError) return statusFailure(error, url, method);
  if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
    return new Failure(
      errorFinding(
        "not-mcp",
        `${url.origin}${url.pathname} is no MCP endpoint. ${error.message}.`,
        STATUS_HINTS.get(404),
      ),
    );
  }
  return new Failure({ ...explainNetworkFailure(error, url), severity: "error" });
}

function statusFailure(error: SdkHttpError | SseError, url: URL, method: string | undefined): unknown {
  const status = error instanceof SseError ? (error.code ?? 0) : error.status;
  const denied = status === 401 || status === 403 || status === 421;
  if (method === "server/discover" && !denied && error instanceof SdkHttpError) {
    // The SDK reads a 4xx as the mark of an older server. Some of those answer an unknown method with a 500.
    return status < 500 ? error : new SdkHttpError(error.code, error.message, { status: 400, statusText: "" });
  }
  const finding = statusFinding(url, status, error.message.replace(/^Error POSTing to endpoint: ?/, ""));
  if (method === "initialize" && status === 500) return new BrokenAtHandshake(finding);
  return method === "initialize" && !denied && status < 500
    ? new WrongTransport(finding)
    : new Failure(finding, { status });
}

export function statusFinding(url: URL, status: number, body: string): Finding {
  const said = body.trim();
  const words = said === "" || said.startsWith("<") ? "" : `: ${said.slice(0, 300)}`;
  return errorFinding(
    "http-status",
    `${url.origin}${url.pathname} answered with HTTP ${status}${words}`,
    /invalid host|host (header|not allowed)/i.test(said) ? HOST_HINT : STATUS_HINTS.get(status),
  );
}
