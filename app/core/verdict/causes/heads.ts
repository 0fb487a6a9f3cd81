// Why a reply has a status or a media type that its description does not.
import type { Finding } from "../../model.ts";
import { looksLikeJson } from "../../text/document.ts";
import { essenceOf, isJsonType } from "../../text/media-type.ts";
import { mediaTypeOf } from "../head.ts";
import type { Contract, ReplyHead } from "../model.ts";
import { inLanguage, sentences } from "./wording.ts";

const STATUSES: [RegExp, string][] = [
  [/^2/, "The call succeeded, under another status than the description has. Document this one, or send that one."],
  [/^40[13]/, "The server refused the credentials, or got none. Give them, and document this status too."],
  [/^5/, "The server failed. Its log should say why."],
  [/^4/, 'The server refused the request. Document this status, or a "default" response for all errors.'],
];

function mediaTypeHint({ mediaType = "", setting = {} }: Contract, sent: string, text: string): string | undefined {
  if (!isJsonType(mediaType)) return undefined;
  if (isJsonType(sent))
    return `Both are JSON, but a client chooses by the exact name. Document ${sent}, or send ${mediaType}.`;
  if (looksLikeJson(text)) {
    const why = inLanguage(setting, {
      go: "Go guesses the type unless the header is set before WriteHeader and the first Write.",
      php: "PHP sends text/html unless told otherwise.",
    });
    return sentences(
      "The body looks like JSON, so only the header is wrong.",
      why,
      `Set Content-Type to ${mediaType}.`,
    );
  }
  return sent === "text/html"
    ? "This is a web page, such as a sign-in form or a front end's answer to any unknown path. Check the base URL and the credentials."
    : undefined;
}

/** A finding of the contract's, with what the reply itself shows of the cause. */
export function withHeadHint(finding: Finding, contract: Contract, head: ReplyHead, text: string): Finding {
  const status = "status" in head ? String(head.status) : "";
  if (finding.rule === "undocumented-status")
    return { ...finding, hint: STATUSES.find(([form]) => form.test(status))?.[1] };
  if (finding.rule !== "undocumented-media-type") return finding;
  return { ...finding, hint: mediaTypeHint(contract, essenceOf(mediaTypeOf(head) ?? ""), text) };
}
