// What `outshape test` reports, to a terminal, to CI and to the page.
import type { Finding } from "../model.ts";
import type { Report } from "../report/model.ts";
import type { Verdict } from "../verdict/model.ts";

export const PROJECT_FILE = "outshape.json";

/** One saved call's verdict, with secrets masked. */
export type CallResult = Verdict & {
  name: string;
  source: string;
  tool: string;
  passed: boolean;
  /** What `outshape call` would have exited with. */
  exitCode: number;
  /** Why it did not pass, in one line. */
  failure?: string;
  status?: number;
  elapsedMs?: number;
  /** Its tool's id in the report. */
  reportedAs?: string;
  /** The names of the report's faults that its reply shows. */
  causes?: string[];
  /** It met all that it expects, and fails for faults that a baseline can list. */
  onlyFaults?: boolean;
  /** It passes because the baseline lists its faults. */
  known?: boolean;
  /** As JSON text, by name. */
  captured?: Record<string, string>;
};

/** What follows the results when the page runs saved calls. */
export type TestEnd = { report: Report };

/** All that running some saved calls would start, reach and read. */
export type Plan = {
  commands: string[];
  hosts: string[];
  files: string[];
  variables: { name: string; isSet: boolean }[];
  /** The calls that run too, since the chosen ones use what they capture. */
  earlier?: string[];
  warnings?: Finding[];
};

/** The project file as the proxy hands it over. `text` is absent while there is no such file. */
export type ProjectOnDisk = { path: string; folder: string; cwd: string; text?: string; revision: string };

/** Which saved calls the page asks for, of the revision that it shows. `values` are variables that it holds. */
export type ProjectRun = {
  path: string;
  revision: string;
  only?: string[];
  values?: Record<string, string>;
  strict?: boolean;
  baseline?: string;
};
