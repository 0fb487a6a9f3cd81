import { tryParseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { quote } from "../text/phrases.ts";
import { type Assessment, withoutSchema } from "./assessment.ts";
import { assessBody } from "./body.ts";
import { checkValue } from "./check-value.ts";
import { faultOf, isError } from "./fault.ts";
import { headerOf, mediaTypeOf } from "./head.ts";
import type { Contract, Fault, JudgeOptions, ReplyHead } from "./model.ts";

export function assessHttpReply(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Assessment {
  const faults = head.kind === "http" ? headerFaults(contract, head, options) : [];
  if (contract.bodiless && text === "") return { faults };
  const documented = contract.mediaType?.includes("*") ? undefined : contract.mediaType;
  const isUndocumented = contract.findings.some(({ severity }) => severity === "error");
  if (head.kind === "http" && text !== "" && documented && !mediaTypeOf(head)) {
    const message = `The reply has no Content-Type, so it is read as the documented ${documented}.`;
    const hint = "Send the header. Generated clients choose their parser by it.";
    faults.push(faultOf({ rule: "no-media-type", severity: "warning", message, hint }));
  }
  const mediaType = (!isUndocumented ? mediaTypeOf(head) : undefined) ?? documented;
  if (isUndocumented && tryParseJson(text) === undefined) {
    // The status or the media type is the fault. That an error page is no JSON says nothing more.
    return { faults, ...withoutSchema("No schema describes this reply.") };
  }
  const assessment = assessBody(contract, mediaType, text, options);
  return { ...assessment, faults: [...assessment.faults, ...faults] };
}

function headerFaults({ headers = [] }: Contract, head: ReplyHead, options: JudgeOptions): Fault[] {
  const wrong = (message: string) => [faultOf({ rule: "wrong-header", severity: "error", message })];
  return headers.flatMap(({ name, required, schema }) => {
    const text = headerOf(head, name);
    if (text === undefined) return required ? wrong(`The required header ${quote(name)} is missing.`) : [];
    if (!schema) return [];
    const attempts = readingsOf(text).map((value) =>
      checkValue(viewOfBundle(schema), value, options).faults.find(isError),
    );
    const [first] = attempts;
    return first && attempts.every(Boolean)
      ? wrong(`The header ${quote(name)} breaks its schema. ${first.finding.message}`)
      : [];
  });
}

/** A header is text, which may stand for a number, a flag, a list or, in pairs, an object. */
function readingsOf(text: string): Json[] {
  const typed = (part: string) => tryParseJson(part) ?? part;
  const parts = text.split(",").map((part) => part.trim());
  const words = parts.flatMap((part) => part.split("="));
  const pairs = words.flatMap((key, index) => (index % 2 === 0 ? [[key, typed(words[index + 1] ?? "")]] : []));
  return [typed(text), text, parts.map(typed), parts, Object.fromEntries(pairs)];
}
