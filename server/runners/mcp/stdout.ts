import { type Envelope, readEnvelopes } from "../../../app/core/mcp/envelope.ts";
import { gluedMessage, LSP_FRAMING, stdoutLog } from "../../../app/core/mcp/faults.ts";
import type { Finding } from "../../../app/core/model.ts";

const MESSAGE_START = /\{\s*"(jsonrpc|result|id)"\s*:/;

/** The messages on one line of a server's stdout, and what else stands there. */
export function readStdoutLine(
  line: Buffer,
  hide: (text: string) => string,
): { envelopes: Envelope[]; stray?: Buffer; finding?: Finding } {
  const envelopes = readEnvelopes(line);
  if (envelopes.length > 0) return { envelopes };

  if (/^content-length: *\d+$/i.test(line.toString("latin1", 0, 40)))
    return { envelopes, stray: line, finding: LSP_FRAMING };

  // A log without a newline glues itself to the next message.
  const start = line.toString("latin1", 0, 4096).search(MESSAGE_START);
  const glued = start > 0 ? readEnvelopes(line.subarray(start)).filter(({ members }) => members.has("jsonrpc")) : [];
  const stray = glued.length > 0 ? line.subarray(0, start) : line;
  const text = hide(stray.toString("utf8", 0, 8192));
  const finding = glued.length > 0 ? gluedMessage(text) : stdoutLog(text);
  return { envelopes: glued.map((envelope) => ({ ...envelope, unreadable: finding })), stray, finding };
}
