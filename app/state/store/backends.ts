import type { IDBPDatabase } from "idb";
import { messageOf, Problem } from "../../core/problem.ts";
import { proxyFetch, proxyJson } from "../proxy/proxy.ts";
import type { Change } from "./store.ts";

export type Backend = {
  read(collection: string, key: string): Promise<Blob | undefined>;
  list(collection: string): Promise<[key: string, text: string][]>;
  write(change: Change): Promise<void>;
  /** Without a name, every collection. */
  clear(collection?: string): Promise<void>;
};

const recordPath = (collection: string, key: string) => `/store/${collection}/record?${new URLSearchParams({ key })}`;

/** Browsers finish small requests that are marked so even when the tab closes. */
const KEEPALIVE_CHARACTERS = 16_000;

export const proxyBackend: Backend = {
  async read(collection, key) {
    const response = await proxyFetch(recordPath(collection, key));
    return response.status === 204 ? undefined : response.blob();
  },
  list: (collection) => proxyJson(`/store/${collection}`),
  async write({ collection, key, value }) {
    const keepalive = value === undefined || (typeof value === "string" && value.length < KEEPALIVE_CHARACTERS);
    const method = value === undefined ? "DELETE" : "PUT";
    await proxyFetch(recordPath(collection, key), { method, body: value, keepalive });
  },
  async clear(collection) {
    await proxyFetch(collection ? `/store/${collection}` : "/store", { method: "DELETE" });
  },
};

const RECORDS = "records";
let opened: Promise<IDBPDatabase> | undefined;

async function withDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  try {
    opened ??= import("idb").then(({ openDB }) =>
      openDB("outshape", 1, { upgrade: (database) => void database.createObjectStore(RECORDS) }),
    );
    return await work(await opened);
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") {
      throw new Problem("The browser's storage for this page is full.");
    }
    opened = undefined;
    throw new Problem(`The browser blocks this page's storage: ${messageOf(error)}`);
  }
}

/** An array sorts after every string. */
const rangeOf = (collection: string) => IDBKeyRange.bound([collection], [collection, []]);

export const browserBackend: Backend = {
  read: (collection, key) =>
    withDatabase(async (database) => {
      const value: Change["value"] = await database.get(RECORDS, [collection, key]);
      return typeof value === "string" ? new Blob([value]) : value;
    }),
  list: (collection) =>
    withDatabase(async (database) => {
      const { store } = database.transaction(RECORDS);
      const range = rangeOf(collection);
      const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
      return keys.map((key, index) => [(key as [string, string])[1], values[index]]);
    }),
  write: ({ collection, key, value }) =>
    withDatabase(async (database) => {
      if (value === undefined) await database.delete(RECORDS, [collection, key]);
      else await database.put(RECORDS, value, [collection, key]);
    }),
  clear: (collection) =>
    withDatabase((database) => (collection ? database.delete(RECORDS, rangeOf(collection)) : database.clear(RECORDS))),
};
