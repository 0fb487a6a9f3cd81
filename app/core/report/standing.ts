// Whether a call got what it asked for, whatever the schema says of the reply.
import { asObject, asText } from "../json/value.ts";
import type { Finding } from "../model.ts";
import { quote } from "../text/phrases.ts";
import type { Judgement, ReplyHead } from "../verdict/model.ts";

export function isSuccess(head: ReplyHead, { outcome }: Pick<Judgement, "outcome">): boolean {
  if (outcome === "failed" || outcome === "tool-error") return false;
  return head.kind !== "http" || (head.status >= 200 && head.status < 300);
}

/** A 4xx or a tool error: the server is well, and says that the call is not. */
export const isRefusal = (head: ReplyHead, { outcome }: Pick<Judgement, "outcome">): boolean =>
  head.kind === "http" ? head.status >= 400 && head.status < 500 : outcome === "tool-error";

/** A quoted sentence needs no second full stop. */
const withStop = (text: string) => (/[.!?]"$/.test(text) ? text : `${text}.`);

/** What the server said in place of a success. */
export function answerOf(head: ReplyHead, { value, reason }: Judgement): string {
  if (head.kind !== "http") return withStop(`The tool answered ${quote(reason ?? "")}`);
  const { message, detail, error, title } = asObject(value);
  const words = [message, detail, error, title].map(asText).find(Boolean);
  return withStop(
    `The server answered ${`${head.status} ${head.statusText}`.trim()}${words ? `: ${quote(words)}` : ""}`,
  );
}

/** The finding of a 5xx, or of a call that got no reply. */
export function failureOf(head: ReplyHead, judgement: Judgement): Finding {
  const message = head.kind === "http" ? answerOf(head, judgement) : (judgement.reason ?? "No reply arrived.");
  const hint = "Look in the server's log. If it could not use an argument, it should answer with a 4xx.";
  return { rule: "server-error", severity: "error", message, hint };
}
