// The user's work: keyed records in named collections, stored by the proxy or, on a static host, in IndexedDB.
import { create } from "zustand";
import { messageOf } from "../../core/problem.ts";
import { onProxyBack } from "../proxy/events.ts";
import type { Backend } from "./backends.ts";

/** `value` is JSON text or a Blob; without one, the record is to be removed. */
export type Change = { collection: string; key: string; value?: string | Blob };

/** `problem` says why the store is full, blocked or out of reach. What could not be saved waits in this tab. */
export const useStoreStatus = create<{ problem?: string }>(() => ({}));

const CLEARED = "cleared";
const UNSAVED_KEY = "outshape.unsaved";

let backend: Backend;
let otherTabs: BroadcastChannel;
const unsaved = new Map<string, Change>();
let saving: Promise<boolean> | undefined;
let cleared = false;
let leaving = false;
let missedList = false;

const slotOf = (collection: string, key: string) => `${collection}/${key}`;

/** One failure does not hold back the rest: a removal may be what makes room. */
async function saveAll(): Promise<boolean> {
  let problem: string | undefined;
  // A change made meanwhile goes to the end of the map, so this loop reaches it too.
  for (const [slot, change] of unsaved) {
    try {
      await backend.write(change);
      if (unsaved.get(slot) === change) unsaved.delete(slot);
      otherTabs.postMessage(change);
    } catch (error) {
      problem = messageOf(error);
    }
  }
  saving = undefined;
  useStoreStatus.setState({ problem });
  return problem === undefined;
}

/** Saves what is waiting, and tells whether all of it is now stored. */
export function saveNow(): Promise<boolean> {
  saving ??= Promise.resolve().then(saveAll);
  return saving;
}

export function applyChange(change: Change): Promise<boolean> {
  if (cleared) return Promise.resolve(false);
  const slot = slotOf(change.collection, change.key);
  unsaved.delete(slot);
  unsaved.set(slot, change);
  // Others hand over their last changes as the page goes.
  if (leaving) stashUnsaved();
  return saveNow();
}

export const unsavedChanges = (): Change[] => [...unsaved.values()];

/** A store that cannot be read is told of, and reads as empty. */
async function reading<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    useStoreStatus.setState({ problem: messageOf(error) });
    return undefined;
  }
}

async function readBlob(collection: string, key: string): Promise<Blob | undefined> {
  const waiting = unsaved.get(slotOf(collection, key));
  if (!waiting) return reading(backend.read(collection, key));
  return typeof waiting.value === "string" ? new Blob([waiting.value]) : waiting.value;
}

async function clear(collection: string): Promise<void> {
  await saving;
  await backend.clear(collection);
  for (const [slot, change] of unsaved) if (change.collection === collection) unsaved.delete(slot);
  await saveNow();
}

/** Clears a collection of small records, and resolves to what puts back those that have not been written since. */
async function take(collection: string): Promise<() => Promise<unknown>> {
  await saveNow();
  const records = await backend.list(collection);
  await clear(collection);
  return async () => {
    await saveNow();
    const newer = new Map(await backend.list(collection));
    return Promise.all(records.map(([key, value]) => newer.has(key) || applyChange({ collection, key, value })));
  };
}

/** Big values, such as a reply's bytes. `put` and `remove` never throw: see `collection`. */
export function blobCollection(name: string) {
  return {
    get: (key: string) => readBlob(name, key),
    put: (key: string, value: Blob) => applyChange({ collection: name, key, value }),
    remove: (key: string) => applyChange({ collection: name, key }),
    clear: () => clear(name),
  };
}

/**
 * Small records of plain JSON, without secrets. Give each thing its own key, so that two tabs never write over each
 * other's. Raise `version` when the shape changes: records of another version are left alone and not read.
 * Nor are those that `hasShape` refuses.
 * `put` and `remove` resolve to whether the change is stored; if not, the user is told and it is tried again.
 */
export function collection<T>(name: string, version = 1, hasShape: (value: unknown) => boolean = () => true) {
  const parse = (text: string | undefined): T | undefined => {
    try {
      const record: { version: number; value: T } = JSON.parse(text ?? "");
      return record.version === version && record.value !== null && hasShape(record.value) ? record.value : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    get: async (key: string) => parse(await (await readBlob(name, key))?.text()),
    async list(): Promise<[key: string, value: T][]> {
      // One that is saved while the list is on its way would be in neither.
      const waiting = unsavedChanges();
      const stored = await reading(backend.list(name));
      missedList ||= !stored;
      const texts = new Map<string, Change["value"]>(stored);
      for (const change of [...waiting, ...unsaved.values()])
        if (change.collection === name) texts.set(change.key, change.value);
      return [...texts].flatMap(([key, text]) => {
        const value = typeof text === "string" ? parse(text) : undefined;
        return value === undefined ? [] : [[key, value] satisfies [string, T]];
      });
    },
    put: (key: string, value: T) => applyChange({ collection: name, key, value: JSON.stringify({ version, value }) }),
    remove: (key: string) => applyChange({ collection: name, key }),
    clear: () => take(name),
    /** Hears what other tabs put, and with `undefined` what they remove. */
    watch(listener: (key: string, value: T | undefined) => void): void {
      otherTabs.addEventListener("message", ({ data }: MessageEvent<Change>) => {
        if (data.collection === name && !(data.value instanceof Blob)) listener(data.key, parse(data.value));
      });
    },
  };
}

/** Deletes every collection. Each tab then starts afresh, since it still has the old work in memory. */
export async function clearStore(): Promise<void> {
  await saving;
  await backend.clear();
  otherTabs.postMessage(CLEARED);
  reloadEmpty();
}

function reloadEmpty(): void {
  cleared = true;
  unsaved.clear();
  location.replace(location.pathname);
}

/** Small changes that are not saved yet wait out a reload in the tab's own storage. */
function carryOverReload(): void {
  try {
    const stashed: Change[] = JSON.parse(sessionStorage.getItem(UNSAVED_KEY) ?? "[]");
    sessionStorage.removeItem(UNSAVED_KEY);
    for (const change of stashed) void applyChange(change);
    addEventListener("pagehide", stashUnsaved);
    addEventListener("pageshow", () => {
      leaving = false;
    });
  } catch {
    // With storage blocked, there is nowhere to hold them.
  }
}

function stashUnsaved(): void {
  leaving = true;
  const small = unsavedChanges().filter(({ value }) => !(value instanceof Blob));
  sessionStorage.setItem(UNSAVED_KEY, JSON.stringify(small));
}

export function startStore(given: Backend): void {
  backend = given;
  otherTabs = new BroadcastChannel("outshape.store");
  otherTabs.addEventListener("message", ({ data }) => data === CLEARED && reloadEmpty());
  onProxyBack(async () => {
    // A page that started without its token has read nothing, so it starts again once its own changes are safe.
    if ((await saveNow()) && missedList) location.reload();
  });
  carryOverReload();
}
