import { Client, type ClientCapabilities, ProtocolError, SdkError, SdkErrorCode } from "@modelcontextprotocol/client";
import { errorText } from "../../../app/core/mcp/envelope.ts";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless, LATEST_REVISION, REVISIONS } from "../../../app/core/mcp/messages.ts";
import { messageOf } from "../../../app/core/problem.ts";
import { version } from "../../../package.json";
import { LONGEST_TIMER } from "./clock.ts";
import { Failure, type Link } from "./model.ts";
import type { Wire } from "./wire.ts";

/** An older stdio server may ignore `server/discover`. After this long it is sent `initialize`. */
const PROBE_MS = 3000;
const UNSUPPORTED_VERSION = -32022;

export type HandshakeOptions = {
  /** A revision, or `legacy` for the newest that has `initialize`. */
  pin: string | undefined;
  canAsk: boolean;
  hasRoots: boolean;
  /** Sets the handlers, which must stand before the first message. */
  prepare(client: Client): void;
};

/** Agrees on a revision over this link. */
export async function shakeHands(link: Link, wire: Wire, options: HandshakeOptions): Promise<Client> {
  const client = createClient(link, options);
  options.prepare(client);
  wire.deliver = (message) => link.transport.onmessage?.(message);
  try {
    await client.connect(link.transport, { timeout: LONGEST_TIMER });
    return client;
  } catch (error) {
    // A 2026 server that was slow to start missed the probe, and has now refused `initialize`.
    const missedProbe = link.name === "stdio" && error instanceof ProtocolError && error.code === UNSUPPORTED_VERSION;
    if (missedProbe && !options.pin) return shakeHands(link, wire, { ...options, pin: LATEST_REVISION });
    throw explain(error, wire, options.pin);
  }
}

function createClient(link: Link, { pin, canAsk, hasRoots }: HandshakeOptions): Client {
  const revision = REVISIONS.find((known) => known === pin);
  const stateless = revision !== undefined && isStateless(revision);
  const mode = stateless ? { pin: revision } : pin || link.name === "SSE" ? "legacy" : "auto";
  const capabilities: ClientCapabilities = {
    ...(canAsk && { elicitation: { form: {}, url: {} } }),
    ...(hasRoots && { roots: {} }),
    extensions: { "io.modelcontextprotocol/tasks": {} },
  };
  const timeoutMs = link.name === "stdio" && !stateless ? PROBE_MS : LONGEST_TIMER;
  return new Client(
    { name: "outshape", version },
    {
      capabilities,
      versionNegotiation: { mode, probe: { timeoutMs } },
      ...(revision && !stateless && { supportedProtocolVersions: [revision] }),
      logger: {},
    },
  );
}

function explain(error: unknown, wire: Wire, pin: string | undefined): unknown {
  if (wire.lost) return new Failure(wire.lost);
  if (error instanceof ProtocolError && error.data instanceof Failure) return error.data;
  if (error instanceof Error && error.cause instanceof Failure) return error.cause;
  const pinned = REVISIONS.some((known) => known === pin);
  const hint = pinned
    ? `The revision is pinned to ${pin}. Leave it open to use one that the server speaks.`
    : undefined;
  const offered = /protocol version is not supported: (.*)/.exec(messageOf(error))?.[1];
  if (offered) return new Failure(errorFinding("handshake", `The server answered with the revision ${offered}.`, hint));
  const refused =
    error instanceof ProtocolError || (error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed);
  if (!refused || !wire.greeting?.members.has("error")) return error;
  return new Failure(errorFinding("handshake", `The server refused the handshake: ${errorText(wire.greeting)}.`, hint));
}
