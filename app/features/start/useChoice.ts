import { create } from "zustand";
import type { Dropped } from "../../core/wire/main-files.ts";

export type Choice = { dropped: Dropped; paths: string[] };

/** Set while the user is asked which file of a folder to open. */
export const useChoice = create<{ choice?: Choice }>(() => ({}));
