import type { Json } from "../json/value.ts";

/** The text of an OpenAPI Overlay. */
export type OverlayText = { name: string; text: string };

/** An overlay has one target document. This extension of an action names another file of a split description. */
export const FILE_KEY = "x-outshape-file";

export type Action = {
  target: string;
  description?: string;
  update?: Json;
  copy?: string;
  remove?: boolean;
  [FILE_KEY]?: string;
};
