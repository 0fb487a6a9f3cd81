import type { Figures, Setting } from "../setting.ts";

/** Work that is measured at `size`, and at ten times that. */
export type Job = {
  id: string;
  size: number;
  unit: string;
  /** Writes the input into an empty folder, and gives what takes one measurement. */
  prepare(folder: string, size: number): (setting: Setting) => Promise<Figures>;
};
