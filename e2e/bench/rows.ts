import * as commands from "./commands.ts";
import { inspectorCall, inspectorReply, inspectorSize, inspectorStart } from "./inspector.ts";
import * as outshape from "./outshape.ts";
import { type Figures, GITHUB, type Setting } from "./setting.ts";
import { bareRequests, outshapeSweep } from "./sweep.ts";
import { redocSchema, redocSearch, swaggerOperations } from "./viewers.ts";

export type Measure = (setting: Setting) => Promise<Figures>;

/** Outshape's figure is to be at most `atMost`, or the peer's divided by `factor`. */
export type Target = { factor: number } | { atMost: number };

export type Row = {
  id: string;
  work: string;
  ours: Measure;
  peer?: { name: string; measure: Measure };
  targets: Partial<Record<keyof Figures, Target>>;
};

const longestTask = { atMost: 50 };
const memory = { atMost: 1e9 };

function minderOf({ minder }: Setting): string {
  if (minder === undefined) throw new Error("Give Minder's Swagger file with --minder.");
  return minder;
}

export const ROWS: Row[] = [
  {
    id: "types",
    work: "`types`, GitHub's description",
    ours: commands.outshapeTypes,
    peer: { name: "openapi-typescript", measure: commands.peerTypes },
    targets: { time: { factor: 3 } },
  },
  {
    id: "check",
    work: "`check`, GitHub's description",
    ours: commands.outshapeCheck,
    peer: { name: "redocly lint", measure: commands.peerCheck },
    targets: { time: { factor: 3 } },
  },
  {
    id: "diff",
    work: "`diff`, GHES 3.18 to 3.19",
    ours: commands.outshapeDiff,
    peer: { name: "api-smart-diff", measure: commands.peerDiff },
    targets: { time: { factor: 5 } },
  },
  {
    id: "sweep",
    work: "`sweep` of a running API",
    ours: outshapeSweep,
    peer: { name: "its requests, sent bare", measure: bareRequests },
    targets: { time: { factor: 1 / 1.5 } },
  },
  {
    id: "graph-types",
    work: "`types`, Microsoft Graph beta",
    ours: commands.outshapeGraphTypes,
    targets: { time: { atMost: 7700 }, memory },
  },
  {
    id: "graph-diff",
    work: "`diff`, Microsoft Graph v1 to beta",
    ours: commands.outshapeGraphDiff,
    targets: { time: { atMost: 16_700 }, memory },
  },
  {
    id: "graph-page",
    work: "Microsoft Graph beta: navigation to operations visible",
    ours: (setting) => outshape.outshapeOperations(setting, commands.graph(setting, "graph-beta")),
    peer: {
      name: "Swagger UI",
      measure: (setting) => swaggerOperations(setting, commands.graph(setting, "graph-beta")),
    },
    targets: { time: { factor: 3 }, longestTask },
  },
  {
    id: "minder",
    work: "Minder: navigation to operations visible",
    ours: (setting) => outshape.outshapeOperations(setting, minderOf(setting)),
    peer: { name: "Swagger UI", measure: (setting) => swaggerOperations(setting, minderOf(setting)) },
    targets: { time: { factor: 3.5 }, longestTask },
  },
  {
    id: "github",
    work: "GitHub: navigation to operations visible",
    ours: (setting) => outshape.outshapeOperations(setting, GITHUB.file(setting)),
    peer: { name: "Swagger UI", measure: (setting) => swaggerOperations(setting, GITHUB.file(setting)) },
    targets: { time: { factor: 3.7 }, longestTask },
  },
  {
    id: "schema",
    work: "GitHub: click to a response schema visible",
    ours: outshape.outshapeSchema,
    peer: { name: "Redoc", measure: redocSchema },
    targets: { time: { factor: 7 }, longestTask },
  },
  {
    id: "search",
    work: "GitHub: navigation to field search ready",
    ours: outshape.outshapeSearch,
    peer: { name: "Redoc", measure: redocSearch },
    targets: { time: { factor: 5 }, longestTask },
  },
  { id: "use", work: "GitHub: typing, searching and scrolling", ours: outshape.outshapeUse, targets: { longestTask } },
  {
    id: "start",
    work: "Process start to a live server's tools visible",
    ours: outshape.outshapeStart,
    peer: { name: "Inspector", measure: inspectorStart },
    targets: { time: { factor: 3.5 }, longestTask, script: { atMost: 450_000 } },
  },
  {
    id: "reply",
    work: "Run to a 10 MB reply visible",
    ours: outshape.outshapeReply,
    peer: { name: "Inspector", measure: inspectorReply },
    targets: { time: { factor: 8 }, heap: { factor: 3 }, longestTask },
  },
  {
    id: "call",
    work: "Command line: a small reply",
    ours: (setting) => outshape.outshapeCall(setting, "few_rows"),
    peer: { name: "Inspector", measure: (setting) => inspectorCall(setting, "few_rows") },
    targets: { time: { factor: 2.3 } },
  },
  {
    id: "call-large",
    work: "Command line: a 10 MB reply",
    ours: (setting) => outshape.outshapeCall(setting, "many_rows"),
    peer: { name: "Inspector", measure: (setting) => inspectorCall(setting, "many_rows") },
    targets: { time: { factor: 3 } },
  },
  {
    id: "size",
    work: "Installation",
    ours: outshape.outshapeSize,
    peer: { name: "Inspector", measure: inspectorSize },
    targets: { size: { atMost: 30_000_000 } },
  },
];
