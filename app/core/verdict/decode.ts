import { charsetOf, isEventStream, isJsonLines, isJsonType } from "../text/media-type.ts";
import { mediaTypeOf } from "./head.ts";
import type { ReplyHead } from "./model.ts";

/** A reply as text. Judge it with this head, which tells of bytes that were no text. */
export type DecodedReply = { head: ReplyHead; text: string };

/** Nothing if the bytes are not of that charset, or the charset is unknown. */
function decode(bytes: Uint8Array, charset: string): string | undefined {
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // Outside a stream, some releases of Node read windows-1252 as ISO-8859-1.
    return decoder.encoding === "utf-8"
      ? decoder.decode(bytes)
      : decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** The one way from a reply's bytes to its text. JSON and event streams are UTF-8, whatever charset they declare. */
export function decodeReply(head: ReplyHead, bytes: Uint8Array): DecodedReply {
  const mediaType = mediaTypeOf(head) ?? "";
  const declared = charsetOf(mediaType) ?? "utf-8";
  const isFixed = isJsonType(mediaType) || isJsonLines(mediaType) || isEventStream(mediaType);
  const charset = isFixed || decode(new Uint8Array(), declared) === undefined ? "utf-8" : declared;
  const text = decode(bytes, charset);
  if (text !== undefined) return { head, text };
  return {
    head: { ...head, notEncodedAs: charset },
    text: decode(bytes, declared) ?? new TextDecoder(charset).decode(bytes),
  };
}

export const decodeReplyBlob = async (head: ReplyHead, body: Blob): Promise<DecodedReply> =>
  decodeReply(head, new Uint8Array(await body.arrayBuffer()));
