import type { RawReply } from "../verdict/model.ts";

/** Why no reply came, in the user's words. */
export type Failure = { rule: string; message: string; hint?: string };

/** `body` is whatever arrived before the call failed. */
export const failedReply = (failure: Failure, body: Uint8Array = new Uint8Array()): RawReply => ({
  head: { kind: "failed", findings: [{ ...failure, severity: "error" }] },
  body,
});
