import { join } from "node:path";

/** The path of a built file. This module runs from `dist/server`, or from `server` under `npm run dev` and in tests. */
export const distPath = (...parts: string[]): string =>
  join(import.meta.dirname, "..", import.meta.url.endsWith(".ts") ? "dist" : "", ...parts);
