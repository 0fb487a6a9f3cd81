// Masks a stored run again, by the rules and marks that hold now.
import { parseTree } from "jsonc-parser";
import { cached } from "../../core/cached.ts";
import type { Pair } from "../../core/call/model.ts";
import { inputView } from "../../core/call/prepare.ts";
import { type Entry, excerptOf } from "../../core/history/entry.ts";
import type { Sent } from "../../core/history/sent.ts";
import type { Marks } from "../../core/secrets/classify.ts";
import { headerSecrets, isSecretHeader } from "../../core/secrets/headers.ts";
import { replaceSecretWords } from "../../core/secrets/inline.ts";
import { isMasked, MASK } from "../../core/secrets/mask.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { mapStrings } from "../../core/secrets/strings.ts";
import { findTool } from "../../core/sources/select.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import type { ReplyHead, Verdict } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

/** `reply` is a head as JSON, then a body. */
export type StoredRun = { entry: Entry; longArguments?: Blob; reply?: Blob };

/** One for all runs of a source, since a token that one has issued stands in the next. */
const maskers = new Map<string, Masker>();

/** Gives the secrets that were met, and forgets them. */
export function finish(): string[] {
  const secrets = [...maskers.values()].flatMap((masker) => masker.secrets);
  maskers.clear();
  return secrets;
}

/** Where the source is gone, names and shapes still tell. */
function toolOf({ sourceId, toolId }: Entry) {
  try {
    const source = sourceById(sourceId);
    return { source, tool: findTool(source, toolId) };
  } catch {
    return undefined;
  }
}

/** A Blob comes back only if it has changed. */
export async function maskAgain({ entry, longArguments, reply }: StoredRun, marks?: Marks): Promise<StoredRun> {
  const masker = cached(maskers, entry.sourceId, () => new Masker([], marks));
  const open = toolOf(entry);
  const text = (await longArguments?.text()) ?? entry.arguments;
  const sent = open ? masker.arguments(text, open.tool, inputView(open.source, open.tool)) : masker.text(text);
  const line = (words: string | undefined) =>
    words && masker.text(replaceSecretWords(words.split(" "), () => MASK, "field", marks).join(" "));
  const [request, destination] = [line(entry.request), line(entry.destination)];
  const settings = entry.sent && maskSent(masker, entry.sent, marks);
  const changed = reply && (await maskReply(masker, entry, reply));
  const end = entry.end && {
    ...entry.end,
    excerpt: masker.text(entry.end.excerpt),
    ...changed?.end,
  };
  return {
    entry: {
      ...entry,
      sent: settings,
      request,
      destination,
      arguments: entry.argumentsCut ? excerptOf(sent) : sent,
      end,
    },
    longArguments: longArguments && sent !== text ? new Blob([sent]) : undefined,
    reply: changed?.reply,
  };
}

function maskSent(masker: Masker, sent: Sent, marks?: Marks): Sent {
  const { bound, request } = sent;
  const hide = (headers: Pair[]) => {
    masker.learn(headerSecrets(headers, marks));
    return headers.map(
      ([name, value]): Pair => [name, isSecretHeader([name, value], marks) && !isMasked(value) ? MASK : value],
    );
  };
  const hidden = {
    ...sent,
    bound: { ...bound, headers: bound.headers && hide(bound.headers) },
    request: request?.kind === "http" ? { ...request, headers: hide(request.headers) } : request,
  };
  return mapStrings(hidden, masker.text);
}

async function maskReply(masker: Masker, entry: Entry, stored: Blob) {
  // Not the entry's own offset: a tab that closed meanwhile may have written the reply and not the entry.
  const start = await stored.slice(0, 8 * (entry.end?.bodyStart ?? 0) + 1000).text();
  const headText = start.slice(0, parseTree(start)?.length);
  const { verdict, ...given }: ReplyHead & { verdict?: Verdict } = JSON.parse(headText);
  const bytes = new Uint8Array(await stored.slice(new Blob([headText]).size).arrayBuffer());
  const open = toolOf(entry);
  const contract = open && contractFor(open.source, { tool: open.tool.id }, given);
  const { head, body } = masker.reply(
    { head: entry.end?.masked ? { ...given, masked: true } : given, body: bytes },
    contract,
  );
  const newHead = JSON.stringify({ ...head, verdict: verdict && masker.verdict(verdict) });
  const isSame = newHead === headText && body === bytes;
  const excerpt = body !== bytes && { excerpt: excerptOf(new TextDecoder().decode(body.subarray(0, 1000))) };
  return {
    end: { masked: head.masked ?? false, bodyStart: new Blob([newHead]).size, ...excerpt },
    reply: isSame ? undefined : new Blob([newHead, body as Uint8Array<ArrayBuffer>]),
  };
}
