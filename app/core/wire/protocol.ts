// What the page and the proxy say to each other, besides calls.
import type { SourceOrigin } from "./origin.ts";

export const TOKEN_HEADER = "x-outshape-token";
/** The token's name in the fragment of the printed address. */
export const TOKEN_PARAMETER = "token";
/** The proxy adds a `meta` of this name to the page. Without it, the page stands on a static host. */
export const PROXY_META = "outshape-proxy";

/** The body of every refusal. */
export type Refusal = { message: string };

/** A source that the proxy holds. */
export type HeldSource = {
  id: string;
  origin: SourceOrigin;
  state: "opening" | "open" | "failed";
  /** Why it failed, or why its latest change could not be read. */
  problem?: string;
  /** Absent until there is some text. */
  content?: { /** Changes with the text. */ revision: string; name: string; address?: string; hasFiles: boolean };
};

export type SourceEvent = { type: "source"; held: HeldSource } | { type: "source-closed"; source: string };

/** All that the event stream carries. */
export type ProxyEvent = SourceEvent;
