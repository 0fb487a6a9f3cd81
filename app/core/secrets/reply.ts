import type { Pair } from "../call/model.ts";
import type { Finding } from "../model.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { createMask, isLongEnough, MASK, mask } from "./mask.ts";
import { isSecretHeader } from "./names.ts";

type Hide = (text: string) => string;

/** Only the words that came from outside are masked: a variable's value may well be a word such as `cancelled`. */
export const maskFinding = (finding: Finding, hide: Hide): Finding => ({
  ...finding,
  message: hide(finding.message),
  ...(finding.hint && { hint: hide(finding.hint) }),
  ...(finding.dataPointers && { dataPointers: finding.dataPointers.map(hide) }),
});

/** A reply's head as it may be stored or exported. */
export function maskHead(reply: ReplyHead, secrets: string[]): ReplyHead {
  const hide = createMask(secrets);
  const head = { ...reply, findings: reply.findings?.map((finding) => maskFinding(finding, hide)) };
  if (head.kind === "mtp") return { ...head, stderr: hide(head.stderr) };
  if (head.kind !== "http") return head;
  const headers = head.headers.map(([name, value]): Pair => [hide(name), isSecretHeader(name) ? MASK : hide(value)]);
  return { ...head, statusText: hide(head.statusText), headers };
}

/** A reply's body as it may be stored or exported: the very same bytes unless they hold a secret. */
export async function maskBody(body: Blob, secrets: string[]): Promise<Blob> {
  if (!secrets.some(isLongEnough)) return body;
  const text = await body.text();
  const masked = mask(text, secrets);
  return masked === text ? body : new Blob([masked], { type: body.type });
}
