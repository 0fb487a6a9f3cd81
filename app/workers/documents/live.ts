import { isRecording } from "../../core/evidence/recording-lines.ts";
import { stringifyJson, tryParseJson } from "../../core/json/text.ts";
import { type ToolChanges, toolChanges } from "../../core/mcp/changes.ts";
import { type Contents, contentsOf, type Offer, type OfferLists, offersOf } from "../../core/mcp/offers.ts";
import { type RecordedCall, readRecording } from "../../core/mcp/recording.ts";
import { type TrafficFilter, TrafficLog, type TrafficView } from "../../core/mcp/traffic.ts";
import { Problem } from "../../core/problem.ts";
import { MASK } from "../../core/secrets/mask.ts";

/** A recorded call without its texts, which may be large. */
export type CallRow = Omit<RecordedCall, "argumentsText" | "replyText" | "head"> & {
  index: number;
  preview: string;
};

/** A recording's text, and a name for it that changes with it. */
export type RecordingRef = { key: string; text: Blob };

const MOST_SHOWN = 256 * 1024;

/** The page shows one recording at a time, so one is cached. */
let cached: { key: string; read: Promise<{ calls: RecordedCall[]; traffic: TrafficLog }> } | undefined;

function recordingOf({ key, text }: RecordingRef) {
  const read = async () => {
    const traffic = new TrafficLog();
    const { calls } = readRecording(await text.text(), ({ channel, time, scope }, bytes) =>
      traffic.add(channel, bytes, time, scope),
    );
    return { calls, traffic };
  };
  if (cached?.key !== key) cached = { key, read: read() };
  return cached.read;
}

/** `undefined` when the text is no recording. */
export async function recordedCalls(recording: RecordingRef): Promise<CallRow[] | undefined> {
  if (!isRecording(await recording.text.slice(0, 200).text())) return undefined;
  const { calls } = await recordingOf(recording);
  return calls.map(({ argumentsText, replyText: _, head: __, ...row }, index) => ({
    ...row,
    index,
    preview: argumentsText.slice(0, 160),
  }));
}

export async function recordedCall(recording: RecordingRef, index: number) {
  const call = (await recordingOf(recording)).calls[index];
  if (!call) throw new Problem("The recording no longer holds this call.");
  const { tool, argumentsText, time, outcome, head, replyText } = call;
  const then = outcome && { outcome, masked: replyText.includes(MASK), from: "recording" };
  return { toolId: tool, argumentsText, startedAt: time, head, body: new Blob([replyText]), past: then };
}

export async function recordedTraffic(recording: RecordingRef, filter: TrafficFilter): Promise<TrafficView> {
  return (await recordingOf(recording)).traffic.view(filter);
}

export async function recordedEntry(recording: RecordingRef, number: number): Promise<Blob> {
  const bytes = (await recordingOf(recording)).traffic.bytesOf(number);
  if (!bytes) throw new Problem("This entry has made way for newer ones.");
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

/** The start of an entry as it came, and indented where all of it is shown and it is JSON. */
export async function entryTexts(entry: Blob): Promise<{ exact: string; formatted?: string; whole: boolean }> {
  const exact = await entry.slice(0, MOST_SHOWN).text();
  const whole = entry.size <= MOST_SHOWN;
  const value = whole && /^\s*[[{]/.test(exact) ? tryParseJson(exact) : undefined;
  return { exact, formatted: value === undefined ? undefined : stringifyJson(value, 2), whole };
}

export async function changesBetween(before: Blob, after: Blob): Promise<ToolChanges> {
  return toolChanges(await before.text(), await after.text());
}

export const readContents = async (reply: Blob): Promise<Contents> => contentsOf(await reply.text());

export const readOffers = async (lists: OfferLists): Promise<Offer[]> => offersOf(lists);
