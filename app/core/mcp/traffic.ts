import { asObject, asText } from "../json/value.ts";
import { type Envelope, readEnvelopes } from "./envelope.ts";
import { isReply } from "./messages.ts";
import type { Channel } from "./model.ts";
import { membersOf, stringIn, textOf, valueIn } from "./skim.ts";

/** One line of the log. Its exact text is asked for by its number. */
export type TrafficRow = {
  number: number;
  time: number;
  channel: Channel;
  /** In bytes, as it came. */
  size: number;
  /** The method, and for a reply that of its request. A log line has none. */
  label?: string;
  preview: string;
  kind?: "request" | "notification" | "result" | "error";
  /** Since the request. */
  elapsedMs?: number;
  /** Set when only the start of a very large message is kept. */
  cut?: boolean;
};

export type TrafficFilter = { search: string; show: "all" | "messages" | "logs" };

/** `dropped` counts the entries that made way for newer ones. */
export type TrafficView = { rows: TrafficRow[]; dropped: number };

type Entry = {
  row: TrafficRow;
  bytes: Uint8Array;
  /** Ids are unique only within this. */
  scope: string;
  searched?: { search: string; found: boolean };
};

/** Messages and logs have a shelf each, so that a flood on stderr pushes out no message. */
type Shelf = { entries: Entry[]; bytes: number; mostEntries: number; mostBytes: number };

const MB = 2 ** 20;
const LARGEST_WHOLE = 32 * MB;
const PREVIEW_BYTES = 160;
const LF = 0x0a;

export const isMessage = (channel: Channel): boolean => channel === "sent" || channel === "received";

/** The latest traffic of one server. Adding is cheap: entries are read only when somebody looks. */
export class TrafficLog {
  readonly #messages: Shelf = { entries: [], bytes: 0, mostEntries: 5000, mostBytes: 64 * MB };
  readonly #logs: Shelf = { entries: [], bytes: 0, mostEntries: 2000, mostBytes: 4 * MB };
  readonly #requests = new Map<string, TrafficRow>();
  #next = 1;
  #described = 0;
  #dropped = 0;
  /** A line of stderr that has not ended yet. */
  #open: Entry | undefined;

  /** One whole message, line or note. */
  add(channel: Channel, bytes: Uint8Array, time: number, scope: string): void {
    this.#keep(channel, bytes, time, scope);
  }

  /** Stderr as it comes, in chunks that need not end with a line. */
  addStderr(bytes: Uint8Array, time: number): void {
    for (let start = 0; start < bytes.length; ) {
      const found = bytes.indexOf(LF, start);
      const end = found < 0 ? bytes.length : found;
      const entry = this.#addLine(bytes.subarray(start, end), time);
      this.#open = found < 0 ? entry : undefined;
      start = end + 1;
    }
  }

  clear(): void {
    for (const shelf of [this.#messages, this.#logs]) Object.assign(shelf, { entries: [], bytes: 0 });
    this.#dropped = 0;
    this.#open = undefined;
  }

  view({ search, show }: TrafficFilter): TrafficView {
    for (const entry of this.#messages.entries) if (entry.row.number > this.#described) this.#describe(entry);
    this.#described = this.#next - 1;
    const entries = [
      ...(show === "logs" ? [] : this.#messages.entries),
      ...(show === "messages" ? [] : this.#logs.entries),
    ];
    const wanted = search.toLowerCase();
    const rows = entries.filter((entry) => wanted === "" || holds(entry, wanted)).map(({ row }) => row);
    return { rows: rows.sort((a, b) => a.number - b.number), dropped: this.#dropped };
  }

  bytesOf(number: number): Uint8Array | undefined {
    return [...this.#messages.entries, ...this.#logs.entries].find(({ row }) => row.number === number)?.bytes;
  }

  #addLine(part: Uint8Array, time: number): Entry | undefined {
    const open = this.#open;
    if (!open || open !== this.#logs.entries.at(-1) || open.bytes.length + part.length > 4096) {
      return part.length > 0 ? this.#keep("stderr", part, time, "") : undefined;
    }
    open.bytes = Uint8Array.of(...open.bytes, ...part);
    open.searched = undefined;
    Object.assign(open.row, { size: open.bytes.length, preview: previewOf(open.bytes) });
    this.#logs.bytes += part.length;
    return open;
  }

  #keep(channel: Channel, whole: Uint8Array, time: number, scope: string): Entry {
    const shelf = isMessage(channel) ? this.#messages : this.#logs;
    const cut = whole.length > (isMessage(channel) ? LARGEST_WHOLE : MB);
    // A view would keep alive the whole chunk that it came in.
    const isView = whole.length < whole.buffer.byteLength;
    const bytes = cut || isView ? new Uint8Array(cut ? whole.subarray(0, MB) : whole) : whole;
    const row = {
      number: this.#next++,
      time,
      channel,
      size: whole.length,
      preview: previewOf(bytes),
      ...(cut && { cut }),
    };
    const entry = { row, bytes, scope };
    shelf.entries.push(entry);
    shelf.bytes += bytes.length;
    while (shelf.entries.length > shelf.mostEntries || shelf.bytes > shelf.mostBytes) {
      shelf.bytes -= shelf.entries.shift()?.bytes.length ?? 0;
      this.#dropped += 1;
    }
    return entry;
  }

  #describe({ row, bytes, scope }: Entry): void {
    const [message] = readEnvelopes(bytes);
    if (!message) return;
    const { id, members } = message;
    const body = members.get("params") ?? members.get("error") ?? members.get("result");
    row.preview = previewOf(membersOf(members.get("params")).get("arguments") ?? body ?? new Uint8Array());
    if (!isReply(message)) {
      Object.assign(row, { label: labelOf(message), kind: id === undefined ? "notification" : "request" });
      if (id !== undefined) this.#requests.set(`${scope} ${row.channel} ${id}`, row);
      if (this.#requests.size > this.#messages.mostEntries) this.#requests.clear();
      return;
    }
    const key = `${scope} ${row.channel === "sent" ? "received" : "sent"} ${id}`;
    const request = this.#requests.get(key);
    this.#requests.delete(key);
    // Refusing the probe is how an older server says that it is one.
    row.kind = members.has("error") && request?.label !== "server/discover" ? "error" : "result";
    row.label = request?.label ?? `reply ${id?.slice(0, 40) ?? "without an id"}`;
    row.elapsedMs = request && row.time - request.time;
  }
}

const previewOf = (bytes: Uint8Array) => textOf(bytes.subarray(0, PREVIEW_BYTES));

function labelOf({ method = "", members }: Envelope): string {
  const params = members.get("params");
  const subject =
    method === "notifications/message"
      ? asText(asObject(valueIn(params)).level)
      : stringIn(membersOf(params).get(method === "resources/read" ? "uri" : "name"));
  return (subject === undefined ? method : `${method} ${subject}`).slice(0, 120);
}

/** The page asks again as entries arrive, so each remembers the answer for the last search. */
function holds(entry: Entry, search: string): boolean {
  if (entry.searched?.search !== search) {
    const found = `${entry.row.label ?? ""}\n${textOf(entry.bytes)}`.toLowerCase().includes(search);
    entry.searched = { search, found };
  }
  return entry.searched.found;
}
