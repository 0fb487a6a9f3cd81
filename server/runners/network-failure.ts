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
    codes: /^(E(HOST|NET)(UNREACH|DOWN)|EADDRNOTAVAIL|ETIMEDOUT)$/,
    rule: "host-unreachable",
    message: ({ host }) => `${host} cannot be reached.`,
    hint: "Check the address, and your network, VPN or firewall.",
  },
  {
    codes: /^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/,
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
    hint: "To trust it, start Outshape with NODE_EXTRA_CA_CERTS set to the file of that certificate, or of its issuer.",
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

/** An error and what it wraps, from the outside in. */
const causesOf = (error: unknown): NodeJS.ErrnoException[] =>
  error instanceof Object ? [error as Error, ...causesOf((error as Error).cause)] : [];

/** The request did not get past the proxy, so the server is not to blame. */
export class ProxyError extends Error {
  readonly hint: string;

  constructor(
    message: string,
    hint = "The proxy is named by HTTPS_PROXY or HTTP_PROXY. NO_PROXY lists the hosts that go without it.",
  ) {
    super(message);
    this.hint = hint;
  }
}

export const proxyUnreachable = (proxy: URL, error: unknown): ProxyError =>
  new ProxyError(`The proxy could not be used. ${explainNetworkFailure(error, proxy).message}`);

export function proxyRefusal(proxy: URL, target: string, status: number, statusText = ""): ProxyError {
  const message = `The proxy ${proxy.host} did not connect to ${target}. It answered ${`${status} ${statusText}`.trim()}.`;
  return new ProxyError(
    message,
    status === 407 ? "Give its user name and password, as in http://name:password@host:port." : undefined,
  );
}

/** Names a connection, DNS or TLS failure plainly. It shows only the host, since a URL may hold a key. */
export function explainNetworkFailure(error: unknown, address: string | URL): Failure {
  const ofProxy = causesOf(error).find((each) => each instanceof ProxyError);
  if (ofProxy) return { rule: "proxy-failure", message: ofProxy.message, hint: ofProxy.hint };
  const url = new URL(address);
  const code = causesOf(error).findLast((each) => typeof each.code === "string")?.code ?? "";
  const known = CAUSES.find(({ codes }) => codes.test(code));
  if (known) return { rule: known.rule, message: known.message(url), ...(known.hint && { hint: known.hint }) };
  const reason = messageOf(causesOf(error).at(-1) ?? error);
  return { rule: "request-failed", message: `The request to ${url.host} failed: ${reason}` };
}
