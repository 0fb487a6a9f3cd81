import { parseJson, stringifyJson } from "../../../app/core/json/text.ts";
import { asObject, type Json, typeOf } from "../../../app/core/json/value.ts";
import { LIMITS } from "../../../app/core/limits.ts";
import { type Envelope, errorText, resultOf } from "../../../app/core/mcp/envelope.ts";
import { errorFinding, warningFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless } from "../../../app/core/mcp/messages.ts";
import type { ListName } from "../../../app/core/mcp/model.ts";
import { itemsOf, membersOf, stringIn, textOf, valueIn } from "../../../app/core/mcp/skim.ts";
import type { Finding } from "../../../app/core/model.ts";
import { messageOf } from "../../../app/core/problem.ts";
import { listOf, plural, preview, quote } from "../../../app/core/text/phrases.ts";
import { Failure } from "./model.ts";
import { type Peer, send } from "./peer.ts";

export const LIST_METHODS: Record<ListName, string> = {
  tools: "tools/list",
  resources: "resources/list",
  resourceTemplates: "resources/templates/list",
  prompts: "prompts/list",
};

const OPTIONAL_FIELDS = Object.entries({ nextCursor: "string", _meta: "object" });
const MOST_PAGES = 20_000;
const METHOD_NOT_FOUND = -32601;
const LOOP_HINT = "Leave out nextCursor on the last page, and read the cursor that the client sends.";

/** The exact bytes of each item on every page. When paging goes wrong, the pages so far are kept. */
export async function allPages(peer: Peer, name: ListName, signal: AbortSignal): Promise<Uint8Array[]> {
  const method = LIST_METHODS[name];
  const pages: Uint8Array[][] = [];
  const cursors = new Set<string>();
  let cursor: Json | undefined;
  let size = 0;
  for (;;) {
    const reply = await send(peer, method, cursor === undefined ? {} : { cursor }, { signal });
    if (!reply.members.has("result")) {
      refused(peer, name, reply, pages.length);
      break;
    }
    const result = resultOf(reply);
    const page = itemsIn(peer, name, result);
    cursor = nextCursor(peer, result);
    size += reply.bytes.length;
    const loops = cursor !== undefined && cursors.has(stringifyJson(cursor));
    if (!loops || !pages.some((earlier) => samePage(earlier, page))) pages.push(page);
    if (cursor === undefined) break;
    cursors.add(stringifyJson(cursor));
    if (loops || pages.length >= MOST_PAGES || size > LIMITS.bytes) {
      const what = loops
        ? `gave the cursor ${preview(cursor)} a second time`
        : `had not ended after ${plural(pages.length, "page")}`;
      peer.wire.report(errorFinding("cursor-loop", `${method} ${what}, so a client would page for ever.`, LOOP_HINT));
      break;
    }
  }
  return pages.flat();
}

function nextCursor({ protocol }: Peer, result: Map<string, Uint8Array>): Json | undefined {
  const cursor = valueIn(result.get("nextCursor")) ?? undefined;
  // Only 2026 says that an empty cursor goes on; older servers in Go send one on their last page.
  return cursor === "" && !isStateless(protocol) ? undefined : cursor;
}

const samePage = (a: Uint8Array[], b: Uint8Array[]) =>
  a.length === b.length && a.every((item, index) => Buffer.compare(item, b[index] as Uint8Array) === 0);

function itemsIn(
  { wire, protocol, capabilities }: Peer,
  name: ListName,
  result: Map<string, Uint8Array>,
): Uint8Array[] {
  const method = LIST_METHODS[name];
  const items = itemsOf(result.get(name));
  if (!items) {
    const seen = result.has(name) ? `is ${textOf(result.get(name)?.subarray(0, 40))}` : "is missing";
    wire.report(errorFinding("malformed-list", `"${name}" in the result of ${method} ${seen}, and must be an array.`));
  }
  const lacking = isStateless(protocol) ? ["resultType", "ttlMs", "cacheScope"].filter((key) => !result.has(key)) : [];
  if (lacking.length > 0) {
    wire.report(
      errorFinding(
        "malformed-list",
        `The result of ${method} lacks ${listOf(lacking, "and")}, which ${protocol} requires.`,
      ),
    );
  }
  for (const [key, type] of OPTIONAL_FIELDS) {
    const value = valueIn(result.get(key));
    if (value === undefined || typeOf(value) === type) continue;
    const message = `"${key}" in the result of ${method} is ${preview(value)}, and must be a JSON ${type}.`;
    const hint = "Leave it out when it is unset. The TypeScript SDK clients refuse the whole list.";
    wire.report(errorFinding("malformed-list", message, hint));
  }
  if (name === "tools" && items?.length && !capabilities.tools) {
    const hint = 'Add "tools": {} to its capabilities, or clients will not ask for them.';
    wire.report(warningFinding("undeclared-capability", "The server has tools, but does not declare them.", hint));
  }
  return (items ?? []).filter((item) => {
    const finding = unreadable(method, item);
    if (finding) wire.report(finding);
    return !finding;
  });
}

/** One item that is not JSON would make the whole list unreadable. */
function unreadable(method: string, item: Uint8Array): Finding | undefined {
  try {
    return void parseJson(textOf(item));
  } catch (error) {
    const name = stringIn(membersOf(item).get("name"));
    const which = name === undefined ? "An item" : quote(name);
    const hint = "JSON has no NaN or Infinity. The official clients drop a reply that is not JSON.";
    return errorFinding("malformed-list", `${which} in the result of ${method} is left out. ${messageOf(error)}`, hint);
  }
}

/** A server need not have any of the lists. One that it declares, it must serve. */
function refused({ wire, capabilities }: Peer, name: ListName, reply: Envelope, pagesRead: number): void {
  const { code } = asObject(valueIn(reply.members.get("error")));
  const optional = name === "resourceTemplates" ? code === METHOD_NOT_FOUND : !capabilities[name];
  const finding = errorFinding("list-failed", `${LIST_METHODS[name]} failed: ${errorText(reply)}.`);
  if (pagesRead > 0) wire.report(finding);
  else if (!optional) throw new Failure(finding);
}
