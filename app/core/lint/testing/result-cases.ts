// Results that have every field of every block, each with one of them changed, and what Outshape says of each.
import type { Json, JsonObject } from "../../json/value.ts";
import { isStateless, REVISIONS, revisionHas } from "../../mcp/messages.ts";
import { contractFor } from "../../verdict/contract.ts";
import { judgeReply } from "../../verdict/judge.ts";
import { withClientNotes } from "../client-notes.ts";
import type { Client } from "../client-results.ts";
import { CLIENTS } from "../portability/clients.ts";
import { mutantsOf } from "./mutations.ts";
import type { Fate, Script } from "./sdk-clients.ts";
import { sourceFrom } from "./sources.ts";

export type ResultCase = Script & { label: string };

const formatted = (format: string) => ({ type: "string", format });
const TOOL = {
  name: "probe",
  inputSchema: { type: "object" },
  outputSchema: {
    type: "object",
    properties: {
      count: { type: "integer", minimum: 0 },
      at: formatted("date-time"),
      mail: formatted("email"),
      link: formatted("uri"),
    },
    required: ["count"],
  },
};
const VALUE = { count: 1, at: "2026-03-04T05:30:00Z", mail: "a@example.com", link: "https://example.com/" };

const annotations = { audience: ["user"], priority: 0.5, lastModified: "2026-03-04T05:30:00Z" };
const icons = [{ src: "https://example.com/a.png", mimeType: "image/png", sizes: ["48x48"], theme: "dark" }];
const shared = { annotations, _meta: { note: 1 } };
const file = { uri: "file:///a.txt", mimeType: "text/plain", _meta: {} };
const TEXT = { type: "text", text: "hello" };

const blocksOf = (protocol: string): JsonObject[] => [
  { ...TEXT, ...shared },
  { type: "image", data: "aGk=", mimeType: "image/png", ...shared },
  { type: "resource", resource: { ...file, text: "hi" }, ...shared },
  { type: "resource", resource: { ...file, blob: "aGk=" } },
  ...(revisionHas(protocol, "audioContent") ? [{ type: "audio", data: "aGk=", mimeType: "audio/wav", ...shared }] : []),
  ...(revisionHas(protocol, "resourceLinks")
    ? [{ type: "resource_link", ...file, name: "a", title: "A", description: "An a", size: 2, icons, ...shared }]
    : []),
];

const BYTES = ["aGk", "aG\nk=", "a-_k", "data:image/png;base64,aGk=", "aGk==", "a"];
const TIMES = [
  "2026-03-04",
  "2026-03-04T05:30:00",
  "2026-03-04t05:30:00z",
  "2026-03-04T05:30:00+01:00",
  "2016-12-31T23:59:60Z",
  "2026-03-04 05:30:00Z",
];
const ADDRESSES = ["/a.txt", "file:///a b.txt", "https://", "urn:a", "a:", "http://a:b/"];
const EXTRA: Record<string, Json[]> = {
  ...{ data: BYTES, blob: BYTES, lastModified: TIMES, at: TIMES, uri: ADDRESSES, link: ADDRESSES },
  mail: ['"a b"@example.com', "root@localhost", "a@[127.0.0.1]"],
  type: ["text", "image", "audio", "resource", "resource_link", "json"],
  resultType: ["success", "input_required"],
};

function rightResults(protocol: string): [name: string, right: JsonObject, toResult: (changed: Json) => Json][] {
  const serverInfo = {
    name: "s",
    version: "1",
    title: "S",
    description: "An s",
    websiteUrl: "https://example.com",
    icons,
  };
  const _meta = {
    progressToken: 1,
    "io.modelcontextprotocol/related-task": { taskId: "t" },
    "io.modelcontextprotocol/serverInfo": serverInfo,
  };
  const base = { ...(isStateless(protocol) && { resultType: "complete" }), content: [TEXT], structuredContent: VALUE };
  return [
    ["result", { resultType: "complete", ...base, isError: false, _meta }, (changed) => changed],
    ["error", { ...base, content: [{ ...TEXT, ...shared }], isError: true }, (changed) => changed],
    ...blocksOf(protocol).map((block): ReturnType<typeof rightResults>[number] => [
      `${block.type} block`,
      block,
      (changed) => ({ ...base, content: [TEXT, changed] }),
    ]),
  ];
}

/** With `changed` off, the right results themselves. */
export const resultCases = (changed = true): ResultCase[] =>
  REVISIONS.flatMap((protocol) =>
    rightResults(protocol).flatMap(([name, right, toResult]) =>
      (changed ? mutantsOf(right, EXTRA) : [{ change: "unchanged", value: right }]).map(({ change, value }) => ({
        label: `${protocol} ${name}: ${change}`,
        protocol,
        tools: [TOOL],
        result: toResult(value),
      })),
    ),
  );

const sources = new Map<string, ReturnType<typeof sourceFrom>>();

export async function judgeCase({ protocol, tools, result }: Script) {
  const list = { protocolVersion: protocol, tools };
  const source = sources.get(JSON.stringify(list)) ?? sourceFrom(list);
  sources.set(JSON.stringify(list), source);
  const head = { kind: "mcp", protocol } as const;
  const contract = contractFor(await source, { tool: "probe" }, head);
  const text = JSON.stringify({ jsonrpc: "2.0", id: 1, result });
  return withClientNotes(judgeReply(contract, head, text, { formats: "assert" }), contract, head);
}

/** How Outshape misleads about what a client did with a case, if it does. */
export async function disagreement(client: Client, each: ResultCase, fate: Fate): Promise<string | undefined> {
  const { outcome, findings } = await judgeCase(each);
  const notes = findings.filter(({ rule, message }) => rule === "sdk-client" && message.includes(CLIENTS[client]));
  const foretells = notes.some(({ message }) => /would (refuse|hide)/.test(message));
  const isError = findings.some(({ severity }) => severity === "error");
  const isWrong = fate === "passes" ? foretells : !isError && !foretells;
  return isWrong
    ? `${each.label}: ${CLIENTS[client]}: ${fate}; Outshape: ${outcome}, ${notes[0]?.message ?? "no note"}`
    : undefined;
}
