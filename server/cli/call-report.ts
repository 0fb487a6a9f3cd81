import colors from "picocolors";
import { curlCommand } from "../../app/core/call/curl.ts";
import type { Request } from "../../app/core/call/model.ts";
import { type Shell, shellCommand } from "../../app/core/call/shell.ts";
import { stringifyJson, tryParseJson } from "../../app/core/json/text.ts";
import { plural } from "../../app/core/text/phrases.ts";
import type { ReplyHead } from "../../app/core/verdict/model.ts";
import type { JudgedReply } from "../session/model.ts";
import type { CallOptions } from "./call.ts";
import { print, safe, safeLine } from "./output.ts";

const SYSTEM_SHELL: Shell = process.platform === "win32" ? "powershell" : "posix";

/** More than this would scroll the verdict's context away. */
const MOST_SHOWN = 16_000;
const SHOWN_OF_LONG = 2000;

export function reportOf({ head: { findings: _, ...head }, raw, judgement }: JudgedReply) {
  const { outcome, reason, noSchema, findings } = judgement;
  return { outcome, reason, noSchema, findings, ...head, raw };
}

export function printRequest(request: Request): void {
  if (request.kind === "http") print(curlCommand(request, SYSTEM_SHELL));
  else if (request.kind === "mtp") print(shellCommand(request.program, SYSTEM_SHELL));
  else print(safe(`tools/call ${request.name} ${request.argsText}`));
}

function summaryOf(head: ReplyHead): string | undefined {
  if (head.kind === "http") return `HTTP ${head.status} ${head.statusText}`.trim();
  if (head.kind === "mtp") return head.signal ? `ended by ${head.signal}` : `exit code ${head.exitCode}`;
  return head.kind === "mcp" ? `MCP ${head.protocol}` : undefined;
}

function bodyText({ raw, judgement, head }: JudgedReply): string {
  if (raw.slice(0, MOST_SHOWN).includes("\0")) return colors.dim("The reply is binary. Save it with --output.");
  if (raw.length > MOST_SHOWN) {
    const rest = plural(raw.length - SHOWN_OF_LONG, "more character");
    return `${safe(raw.slice(0, SHOWN_OF_LONG))}\n${colors.dim(`… ${rest}. See them with --output or --json.`)}`;
  }
  const value = (head.kind === "mcp" ? judgement.envelope : undefined) ?? tryParseJson(raw);
  return safe(value === undefined ? raw.trimEnd() : stringifyJson(value, 2));
}

export function printReply(judged: JudgedReply, { include, output }: CallOptions): void {
  const { head, body } = judged;
  const facts = [summaryOf(head), `${head.elapsedMs} ms`, body.length > 0 && plural(body.length, "byte")];
  print(colors.dim(safeLine(facts.filter(Boolean).join(", "))));
  if (include && head.kind === "http") for (const [name, value] of head.headers) print(safeLine(`${name}: ${value}`));
  if (body.length > 0 && !output) print(bodyText(judged));
  const stderr = head.kind === "mtp" ? head.stderr.trim() : "";
  if (stderr && !judged.judgement.reason?.includes(stderr))
    print(`${colors.dim("stderr")}\n${safe(stderr.slice(-MOST_SHOWN))}`);
}
