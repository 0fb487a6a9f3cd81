import type { ReplyHead } from "../verdict/model.ts";
import { MASK, mask, maskData } from "./mask.ts";
import { isSecretHeader } from "./names.ts";

/** A reply's head as it may be stored or exported. */
export function maskHead(head: ReplyHead, secrets: string[]): ReplyHead {
  const masked = maskData(head, secrets);
  if (masked.kind !== "http") return masked;
  return { ...masked, headers: masked.headers.map(([name, value]) => [name, isSecretHeader(name) ? MASK : value]) };
}

/** A reply's body as it may be stored or exported: the very same bytes unless they hold a secret. */
export async function maskBody(body: Blob, secrets: string[]): Promise<Blob> {
  if (secrets.length === 0) return body;
  const text = await body.text();
  const masked = mask(text, secrets);
  return masked === text ? body : new Blob([masked], { type: body.type });
}
