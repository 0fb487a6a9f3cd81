import { charsetOf } from "../text/media-type.ts";
import { quote } from "../text/phrases.ts";
import type { Assessment } from "./assessment.ts";
import { faultOf } from "./fault.ts";
import { mediaTypeOf } from "./head.ts";
import type { Fault, ReplyHead } from "./model.ts";

/** What is wrong with a reply whose bytes are not in their charset. Nothing, for one that was not read as text. */
export function encodingFaults(head: ReplyHead, text: string, { value, envelope }: Assessment): Fault[] {
  if (value === undefined && envelope === undefined) return [];
  const declared = charsetOf(mediaTypeOf(head) ?? "");
  const isJson = value !== text;
  // Text that declares no charset may be in any, and a file is often described as a plain string.
  if (!isJson && declared === undefined) return [];
  const at = text.indexOf("\ufffd");
  const where = at < 0 ? "" : `, first in ${quote(text.slice(Math.max(at - 12, 0), at + 12))}`;
  const message = `The reply has bytes that are not ${head.notEncodedAs?.toUpperCase()}${where}.`;
  const hint = isJson
    ? `JSON is always UTF-8${at < 0 ? `, and most clients ignore its charset=${declared}` : ""}. Encode it so, or escape what is not ASCII.`
    : "Send the charset that Content-Type names, or name the one that is sent.";
  return [faultOf({ rule: "wrong-encoding", severity: "error", message, hint })];
}
