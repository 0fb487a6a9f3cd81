// What the proxy tells the page about its live servers.
import type { Finding } from "../model.ts";
import type { Progress, Question, TransportName } from "./model.ts";

export type LiveServer = {
  source: string;
  /** Only `down` needs a new start. The next call may find an `unreachable` server again, or sign in again. */
  phase: "connecting" | "connected" | "unreachable" | "signed-out" | "down";
  /** Of the latest connection. */
  about?: { protocol: string; transport: TransportName; hasResources: boolean; hasPrompts: boolean };
  /** When it is down or unreachable, the first one says why. */
  findings: Finding[];
  questions: (Question & { id: string })[];
  /** The page on which the user is to sign in. */
  signInUrl?: string;
  signedIn: boolean;
  /** Changes whenever its resources or prompts may have. */
  listsRevision: number;
};

export type McpEvent =
  | { type: "live"; server: LiveServer }
  | { type: "live-closed"; source: string }
  /** Its traffic log has grown. */
  | { type: "traffic"; source: string }
  | ({ type: "progress"; run: string } & Progress);
