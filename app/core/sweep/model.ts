import type { JsonObject } from "../json/value.ts";

/** What the user chose. A pattern is a glob over a tool's id, route or tag. */
export type SweepChoices = {
  /** Each is `NAME=VALUE`, or `TOOL.NAME=VALUE` for one tool. */
  values?: [name: string, text: string][];
  only?: string[];
  skip?: string[];
  allow?: string[];
  /** By exact id, as ticked in the page. It goes over the patterns. */
  ticks?: Record<string, boolean>;
  /** Whole calls that are tried first, such as saved calls. */
  seeds?: { toolId: string; args: JsonObject }[];
};

/** `supply` is a read outside `only` that is called for the ids in its replies, and not reported on. */
export type PlannedTool = {
  id: string;
  role: "call" | "supply" | "skip";
  /** Why it is skipped or, where the user allowed it, why it would have been. */
  reason?: string;
  /** No tick or `allow` can make it callable. */
  isImpossible?: boolean;
  /** The user's choice is the only reason for skipping it. */
  isUnticked?: boolean;
  /** The values that the user must give before it can be called. */
  missing?: string[];
};

/** What a sweep would do, known before the first request. */
export type SweepPreview = { destination: string; maxRequests: number; rate?: number; tools: PlannedTool[] };

export type SweepProgress = { requests: number; reached: number; planned: number; faults: number; waiting?: string };

export const SWEEP_LIMITS = {
  /** Calls under way at once. */
  atOnce: 4,
  timeoutMs: 10_000,
  /** How long a stream is listened to. */
  streamMs: 2000,
  /** Requests a second toward a host that is not local. */
  remoteRate: 5,
  /** The longest `Retry-After` that is waited for. */
  longestWaitMs: 120_000,
} as const;

/** The cap on requests unless the user gives one. */
export const defaultMaxRequests = (tools: number): number => Math.max(1000, 4 * tools);
