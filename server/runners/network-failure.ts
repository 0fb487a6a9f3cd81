import type { Failure } from "../../app/core/call/failure.ts";
import { messageOf } from "../../app/core/problem.ts";

type Cause = { codes: RegExp; rule: string; message(url: URL): string; hint?: string };

const CAUSES: Cause[] = [
  {
    codes: /^ECONNREFUSED$/,
    rule: "connection-refused",
    message: ({ host }) => `The connection to ${host} was refused.`,
    hint: "Nothing listens there. Check that the server is running, and on that port.",
  },
  {
    codes: /^(ENOTFOUND|EAI_\w+)$/,
    rule: "dns-failure",
    message: ({ hostname }) => `The DNS look-up of ${hostname} failed.`,
    hint: "Check the spelling of the host, and your network or VPN.",
  },
  {
    codes: /^(E(HOST|NET)(UNREACH|DOWN)|EADDRNOTAVAIL|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/,
    rule: "host-unreachable",
    message: ({ host }) => `${host} cannot be reached.`,
    hint: "Check the address, and your network, VPN or firewall.",
  },
  {
    codes: /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|ERR_STREAM_PREMATURE_CLOSE)$/,
    rule: "connection-closed",
    message: ({ host }) => `${host} closed the connection before its reply was complete.`,
    hint: "The server may have crashed, or may expect https://. Its log should say why.",
  },
  {
    codes: /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    rule: "tls-failure",
    message: ({ host }) => `The TLS certificate of ${host} has expired, or is not valid yet.`,
  },
  {
    codes: /^ERR_TLS_CERT_ALTNAME_INVALID$/,
    rule: "tls-failure",
    message: ({ host }) => `The TLS certificate of ${host} was issued for another name.`,
  },
  {
    codes: /SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY)|^CERT_/,
    rule: "tls-failure",
    message: ({ host }) => `The TLS certificate of ${host} is self-signed, or from an issuer that is not trusted.`,
    hint: "To trust it, start Outshape with NODE_EXTRA_CA_CERTS set to the certificate's file.",
  },
  {
    codes: /^(EPROTO|ERR_(SSL|TLS)_\w+)$/,
    rule: "tls-failure",
    message: ({ host }) => `The TLS handshake with ${host} failed.`,
    hint: "If the server speaks plain HTTP, use http:// in its address.",
  },
  {
    codes: /^HPE_/,
    rule: "not-http",
    message: ({ host }) => `What ${host} sent is not valid HTTP.`,
    hint: "Check the port, and whether the server expects https://.",
  },
  {
    codes: /^(Z_|ERR__ERROR_)/,
    rule: "bad-encoding",
    message: ({ host }) => `The reply from ${host} is not compressed as its Content-Encoding says.`,
  },
];

/** `fetch` and the SDK wrap the system's error in their own. */
function codeOf(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return (cause ? codeOf(cause) : "") || (typeof code === "string" ? code : "");
}

/** Names a connection, DNS or TLS failure plainly. It shows only the host, since a URL may hold a key. */
export function explainNetworkFailure(error: unknown, address: string | URL): Failure {
  const url = new URL(address);
  const code = codeOf(error);
  const known = CAUSES.find(({ codes }) => codes.test(code));
  if (known) return { rule: known.rule, message: known.message(url), ...(known.hint && { hint: known.hint }) };
  const reason = messageOf((error as Error | undefined)?.cause ?? error);
  return { rule: "request-failed", message: `The request to ${url.host} failed: ${reason}` };
}
