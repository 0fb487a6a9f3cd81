// What the page and the proxy say to each other, besides calls.
import type { McpEvent } from "../mcp/live.ts";
import type { SourceRequest } from "./origin.ts";

export const TOKEN_HEADER = "x-outshape-token";
/** The token's name in the fragment of the printed address. */
export const TOKEN_PARAMETER = "token";
/** The proxy adds a `meta` of this name, with its number of sources. Without it, the page stands on a static host. */
export const PROXY_META = "outshape-proxy";

/** The body of every refusal. */
export type Refusal = { message: string };

export type ContentInfo = {
  /** A digest of the text and of the files that it refers to. */
  revision: string;
  name: string;
  address?: string;
  hasFiles: boolean;
  /** Hosts that it refers to, and that the user has not allowed. */
  refusedHosts: string[];
};

/** A source as the proxy reports it. */
export type ProxySource = {
  id: string;
  origin: SourceRequest;
  state: "opening" | "open" | "failed";
  /** Why it failed, or why its latest change could not be read. */
  problem?: string;
  /** Absent until there is some text. */
  content?: ContentInfo;
};

/** Says only that the proxy's sources have changed, so that an old one which is replayed does no harm. */
type SourcesEvent = { type: "sources" };

/** All that the event stream carries. */
export type ProxyEvent = SourcesEvent | McpEvent;
