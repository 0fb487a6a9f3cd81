import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type ToolListOptions, toolList } from "../../app/core/export/tool-list.ts";
import { stringifyJson, tryParseJson } from "../../app/core/json/text.ts";
import { asObject } from "../../app/core/json/value.ts";
import type { Finding } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { withoutByteOrderMark } from "../../app/core/text/document.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { replaceFile } from "../replace-file.ts";

/** Writes the tool list to `path`, or with `check` compares it with what is there. */
export async function extractToolList(source: Source, path: string, options: ToolListOptions & { check?: boolean }) {
  const { tools, bytes: sentBytes, findings } = toolList(source, options);
  const text = `${stringifyJson({ tools }, 2)}\n`;
  const bytes = Buffer.byteLength(text);
  const failed = (error: unknown): never => {
    throw new Problem(`Could not use ${path}: ${messageOf(error)}`);
  };
  const old = await readFile(path, "utf8").catch((error) => (error.code === "ENOENT" ? undefined : failed(error)));
  // Git on Windows may have changed the line ends.
  const isCurrent = old?.replaceAll("\r\n", "\n") === text;
  const size = `${plural(tools.length, "tool")}, ${bytes} bytes (${sentBytes} as a server sends them)`;
  const result = { toolList: { tools: tools.length, bytes, sentBytes }, findings };
  if (isCurrent) return { ...result, summary: `${path} is up to date: ${size}.` };
  if (options.check) {
    const message = `${path} is ${old === undefined ? "missing" : "out of date"}.`;
    const stale: Finding = { rule: "stale-file", severity: "error", message };
    return { ...result, findings: [...findings, stale], summary: "Run the same command without --check." };
  }
  if (old?.trim() && !Array.isArray(asObject(tryParseJson(withoutByteOrderMark(old))).tools)) {
    throw new Problem(`${path} holds something other than a tool list, so it was not replaced. Choose another file.`);
  }
  await mkdir(dirname(path), { recursive: true }).catch(failed);
  await replaceFile(path, text).catch(failed);
  return { ...result, summary: `Wrote ${path}: ${size}.` };
}
