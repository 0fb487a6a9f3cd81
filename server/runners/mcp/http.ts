import {
  type JSONRPCMessage,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { Problem } from "../../../app/core/problem.ts";
import { quote } from "../../../app/core/text/phrases.ts";
import { isWebAddress } from "../../../app/core/wire/address.ts";
import { httpFailure, WrongTransport } from "./http-faults.ts";
import { type Tap, tappedFetch } from "./http-tap.ts";
import type { HttpTarget, Link, McpHooks } from "./model.ts";
import { SignIn } from "./oauth.ts";
import type { Wire } from "./wire.ts";

type HttpTransport = StreamableHTTPClientTransport | SSEClientTransport;

const GOODBYE_MS = 1000;

/** Opens links to one URL by either HTTP transport. They share one sign-in. */
export function httpLinks(target: HttpTarget, hooks: McpHooks, wire: Wire) {
  if (!isWebAddress(target.url) || !URL.canParse(target.url))
    throw new Problem(`${quote(target.url)} is no http or https address.`);
  const url = new URL(target.url);
  const headers = headersOf(target);
  const signIn = headers.has("authorization") ? undefined : new SignIn(target, hooks, wire);

  function open(name: "Streamable HTTP" | "SSE"): Link {
    const tap: Tap = {
      wire,
      url,
      headers,
      signIn,
      onContact: hooks.onContact,
      legacy: name === "SSE",
      exactBodies: new Map(),
    };
    const options = { fetch: tappedFetch(tap), logger: {} };
    const transport = tap.legacy
      ? new SSEClientTransport(url, options)
      : new StreamableHTTPClientTransport(url, options);
    tapTransport(transport, tap);
    const close = () => {
      signIn?.cancel();
      return endSession(transport);
    };
    return { name, transport, close, endSession: () => endSession(transport) };
  }
  return { open, secrets: () => signIn?.secrets() ?? [] };
}

function headersOf({ headers = {} }: HttpTarget): Headers {
  const checked = new Headers();
  for (const [name, value] of Object.entries(headers)) {
    try {
      checked.set(name, value);
    } catch {
      // The platform's message would show the value, which may be a secret.
      throw new Problem(`The header ${quote(name)} has a name or value that HTTP does not allow.`);
    }
  }
  return checked;
}

/** Logs what is sent, and notices a stream that ends without its reply. */
function tapTransport(transport: HttpTransport, tap: Tap): void {
  const { wire, url, exactBodies } = tap;
  const start = transport.start.bind(transport);
  const send: Transport["send"] = transport.send.bind(transport);

  transport.start = () =>
    start().catch((error: unknown) => {
      if (tap.streamFailure) throw tap.streamFailure;
      const missing = error instanceof SseError && error.code !== 401 && error.code !== 403;
      throw missing ? new WrongTransport(errorFinding("http-status", error.message)) : httpFailure(error, url);
    });

  (transport as Transport).send = async (message: JSONRPCMessage, options) => {
    const text = wire.send(message);
    const id = "method" in message && "id" in message ? JSON.stringify(message.id) : "";
    // The SDK writes the body with `JSON.stringify`, which rounds; the fetch below it puts the digits back.
    const rounded = JSON.stringify(message);
    if (rounded !== text) exactBodies.set(rounded, text);
    options?.requestSignal?.addEventListener("abort", () => wire.forget(id));
    const onRequestStreamEnd = () => {
      options?.onRequestStreamEnd?.();
      wire.fail(
        id,
        errorFinding(
          "stream-ended",
          "The server ended its event stream without a reply.",
          "It may have crashed in this call.",
        ),
      );
    };
    try {
      await send(message, { ...options, onRequestStreamEnd });
    } catch (error) {
      const method = wire.methodOf(id);
      wire.forget(id);
      throw httpFailure(error, url, method);
    } finally {
      exactBodies.delete(rounded);
    }
  };
}

async function endSession(transport: HttpTransport): Promise<void> {
  const timer = setTimeout(() => void transport.close(), GOODBYE_MS);
  if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession().catch(() => {});
  clearTimeout(timer);
  await transport.close();
}
