import type { OverlayText } from "../../app/core/overlay/model.ts";
import type { SourceInput } from "../../app/core/sources/load.ts";
import type { SourceOrigin } from "../../app/core/wire/origin.ts";
import type { McpConnection } from "../runners/mcp/model.ts";
import type { References } from "./references.ts";

/** A source's text, not parsed yet, and what was started to get it. */
export type Opened = {
  origin: SourceOrigin;
  name: string;
  address?: string;
  bytes: Uint8Array;
  overlays?: OverlayText[];
  references?: References;
  connection?: McpConnection;
  close?(): Promise<void>;
};

export const inputOf = ({ name, address, bytes, overlays }: Opened): SourceInput => ({
  name,
  address,
  overlays,
  text: new TextDecoder().decode(bytes),
});
