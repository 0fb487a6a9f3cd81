import type { Finding } from "../model.ts";

export type Tally = { errors: number; warnings: number };

/** How much the tools promise about their replies. Operations with no body are left out. The lists hold tool ids. */
export type Overview = { tools: number; withSchema: number; withoutSchema: string[]; saysNothing: string[] };

export type CheckReport = {
  /** `schema` is the named schema that a finding lies in. */
  findings: (Finding & { schema?: string })[];
  overview: Overview;
  /** Only tools and named schemas with an error or a warning have an entry. Read them with `own`. */
  byTool: Record<string, Tally>;
  bySchema: Record<string, Tally>;
};
