// A sweep that the page asks for and the proxy runs.
import type { CallSettings } from "../call/model.ts";
import type { Report } from "../report/model.ts";
import type { SweepChoices, SweepProgress } from "../sweep/model.ts";
import type { JudgeOptions } from "../verdict/model.ts";
import type { SourceOrigin } from "./origin.ts";

export type SweepJob = JudgeOptions & {
  name: string;
  address?: string;
  origin: SourceOrigin;
  /** Of the source's text, where the proxy supplied it. */
  revision?: string;
  settings: CallSettings;
  choices: Omit<SweepChoices, "seeds">;
  /** The text of the project file and this source's key in it, for its saved calls. */
  project?: { text: string; key: string };
  secrets: string[];
  maxRequests?: number;
  rate?: number;
};

/** More values for a sweep that has ended, and the tools that they are for. */
export type MoreValues = { toolIds: string[]; values: NonNullable<SweepChoices["values"]> };

export const SWEEP_VERSION = 1;

/** What is stored of a sweep. It holds no secret. */
export type SweepResult = {
  version: typeof SWEEP_VERSION;
  endedAt: number;
  destination: string;
  revision?: string;
  values: NonNullable<SweepChoices["values"]>;
  report: Report;
};

/** The large parts of a result travel apart: what replies showed at each place, and the masked calls. */
export const SWEEP_PARTS = ["result", "sightings", "recording"] as const;
export type SweepPart = (typeof SWEEP_PARTS)[number];

/** `outcomes` has a digit for each tool of the source, its index in `TOOL_OUTCOMES`, or a space while it waits. */
export type LiveProgress = SweepProgress & { outcomes: string };

export type SweepStatus =
  | { state: "running"; progress?: LiveProgress }
  | { state: "ended"; endedAt: number }
  | { state: "failed"; problem: string };
