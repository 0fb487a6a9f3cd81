import { createParser } from "eventsource-parser";
import { LIMITS } from "../../app/core/limits.ts";
import { lineSplitter } from "../runners/mcp/lines.ts";
import type { StreamHead } from "./model.ts";

export type Framer = { write(chunk: Buffer): void; skip?(): void; end(): void };

type Listeners = {
  onMessage(bytes: Buffer): void;
  /** The address that the SSE transport of 2024-11-05 gives its client to post to. */
  onEndpoint(address: string): void;
  onOverflow(): void;
};

/** Cuts a stream into its messages. */
export function framerFor(framing: StreamHead["framing"], listeners: Listeners): Framer {
  if (framing === "lines") return lineSplitter(listeners.onMessage, listeners.onOverflow);
  return framing === "events" ? eventFramer(listeners) : bodyFramer(listeners);
}

function eventFramer({ onMessage, onEndpoint, onOverflow }: Listeners): Framer {
  const decoder = new TextDecoder();
  let overflowed = false;
  const parser = createParser({
    maxBufferSize: LIMITS.bytes,
    onEvent({ event = "message", data }) {
      if (event === "endpoint") onEndpoint(data);
      else if (event === "message" && data !== "") onMessage(Buffer.from(data));
    },
    onError({ type }) {
      if (type !== "max-buffer-size-exceeded") return;
      overflowed = true;
      onOverflow();
    },
  });
  return { write: (chunk) => overflowed || parser.feed(decoder.decode(chunk, { stream: true })), end() {} };
}

function bodyFramer({ onMessage, onOverflow }: Listeners): Framer {
  let chunks: Buffer[] = [];
  let size = 0;
  return {
    write(chunk) {
      size += chunk.length;
      if (size <= LIMITS.bytes) chunks.push(chunk);
      else chunks = [];
    },
    end() {
      if (size > LIMITS.bytes) onOverflow();
      else if (size > 0) onMessage(Buffer.concat(chunks));
    },
  };
}
