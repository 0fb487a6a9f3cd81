// Where the official SDK clients part from the specification. Like judging, this needs eval.

import { cached, memo } from "../cached.ts";
import { asObject, isObject, type JsonObject } from "../json/value.ts";
import { ASSUMED_REVISION, isStateless, LATEST_REVISION, revisionHas } from "../mcp/messages.ts";
import type { Finding } from "../model.ts";
import { listOf } from "../text/phrases.ts";
import type { Contract, Judgement, JudgeOptions, ReplyHead } from "../verdict/model.ts";
import { type Client, whyUnreadable } from "./client-results.ts";
import { CLIENTS } from "./portability/clients.ts";
import { hasDisputedFormat, isDisputed } from "./sdk-disputes.ts";
import { type Sdk, type SdkValidator, sdkValidator } from "./sdk-validators.ts";
import { writtenNodes } from "./written.ts";

type Run = Judgement & { protocol: string | undefined; options: JudgeOptions };
type Case = Run & { schema: JsonObject };

const validators = {
  "sdk-ts1": new WeakMap<JsonObject, SdkValidator>(),
  "sdk-ts2": new WeakMap<JsonObject, SdkValidator>(),
};
const complaints = new WeakMap<Judgement["faults"], Map<SdkValidator, { complaint?: string }>>();
/** Stock Ajv takes seconds to compile a larger schema, and without `allErrors` overflows the stack where the SDKs do not. */
const MOST_COMPILED = 2000;

const nodesOf = memo((schema: JsonObject) => writtenNodes(schema, ""));
const validatorOf = (sdk: Sdk, schema: JsonObject) => cached(validators[sdk], schema, () => sdkValidator(sdk, schema));

/** Adds an `info` finding for each way in which an official SDK client would judge the reply otherwise. */
export function withClientNotes(
  judgement: Judgement,
  contract: Contract,
  head: ReplyHead,
  options: JudgeOptions = { formats: "assert" },
): Judgement {
  if (contract.kind !== "mcp" || contract.borrowed || head.kind === "failed") return judgement;
  // A client would have seen the secrets themselves.
  if (judgement.findings.some(({ rule }) => rule === "masked-value")) return judgement;
  const protocol = head.kind === "mcp" ? head.protocol : contract.protocol;
  // Version 1 does not speak the stateless revisions.
  const sdks: Sdk[] = protocol !== undefined && isStateless(protocol) ? ["sdk-ts2"] : ["sdk-ts1", "sdk-ts2"];
  const { written: schema } = contract;
  const messages = [
    ...refusalNotes({ ...judgement, protocol, options }, isObject(schema) ? schema : undefined, sdks),
    ...(sdks.length > 1 ? contentNote(judgement) : []),
    ...pythonNote(judgement),
  ];
  if (messages.length === 0) return judgement;
  const notes = messages.map((message): Finding => ({ rule: "sdk-client", severity: "info", message }));
  const faults = notes.map((finding) => ({ finding, pointers: [] }));
  return { ...judgement, findings: [...judgement.findings, ...notes], faults: [...judgement.faults, ...faults] };
}

/** The clients that would do the same share a sentence. */
function refusalNotes(run: Run, schema: JsonObject | undefined, sdks: Sdk[]): string[] {
  const speakers = new Map<string, string[]>();
  const clients: Client[] = sdks.length > 1 ? [...sdks, "sdk-python"] : sdks;
  for (const client of clients) {
    const note = resultNote(client, run) ?? (schema && schemaNote(client, { ...run, schema }));
    if (note) cached(speakers, note, () => []).push(CLIENTS[client]);
  }
  return [...speakers].map(([note, names]) => `${listOf(names, "and")} ${note}`);
}

/** An error of the result itself needs no note. */
function resultNote(client: Client, { envelope, findings, protocol }: Run): string | undefined {
  const isTold = findings.some(({ rule, severity }) => rule === "wrong-envelope" && severity === "error");
  const reason = isObject(envelope) && !isTold && whyUnreadable(client, envelope, protocol ?? ASSUMED_REVISION);
  return reason ? `would refuse this reply, because ${reason}.` : undefined;
}

function schemaNote(client: Client, run: Case): string | undefined {
  const { outcome, envelope, noSchema } = run;
  if (noSchema && isObject(envelope) && envelope.structuredContent === undefined)
    return "would refuse this reply, since a tool with an output schema must send structuredContent, whatever the revision.";
  if (client === "sdk-python") return undefined;
  return outcome === "tool-error" ? hiddenError(client, run) : differenceOf(client, run);
}

function hiddenError(sdk: Sdk, { envelope, schema }: Case): string | undefined {
  const { structuredContent } = asObject(envelope);
  if (sdk !== "sdk-ts1" || !isObject(structuredContent)) return undefined;
  const validator = validatorOf(sdk, schema);
  if ("refusal" in validator || !validator.validate(structuredContent)) return undefined;
  return "would hide this error behind one of its own, since it holds an error's structuredContent to the output schema.";
}

function differenceOf(sdk: Sdk, run: Case): string | undefined {
  const { outcome, value, faults, schema, options } = run;
  const isAboutSchema = faults.every(({ finding, keyword }) => finding.severity !== "error" || keyword !== undefined);
  if (value === undefined || outcome === "unchecked" || !isAboutSchema) return undefined;
  const unlistable = whyUnlistable(sdk, run);
  if (unlistable) return `would refuse the whole tool list, since ${unlistable}.`;
  const rounds = faults.some(({ finding }) => finding.rule === "unsafe-integer");
  const nodes = nodesOf(schema);
  if (nodes.length > MOST_COMPILED) return undefined;
  const isOwnReading = rounds || isDisputed(nodes, options);
  if (!isOwnReading && !hasDisputedFormat(nodes) && !faults.some(({ keyword }) => keyword === "format"))
    return undefined;

  // Where only formats are in doubt the SDKs agree, and one is asked for both.
  const validator = validatorOf(isOwnReading ? sdk : "sdk-ts1", schema);
  if ("refusal" in validator) {
    const lost = sdk === "sdk-ts1" ? "the whole tool list" : "every call of this tool";
    return `would refuse ${lost}, failing to compile its output schema: ${validator.refusal}.`;
  }
  const { complaint } = cached(
    cached(complaints, faults, () => new Map()),
    validator,
    () => ({ complaint: validator.validate(value) }),
  );
  if (outcome === "valid") return complaint && `would refuse this reply, though it is valid: ${complaint}.`;
  return complaint ? undefined : "would accept this reply all the same. Other clients may not.";
}

function whyUnlistable(sdk: Sdk, { schema, protocol = LATEST_REVISION }: Case): string | undefined {
  if (schema.type !== "object" && (sdk === "sdk-ts1" || !revisionHas(protocol, "anySchema"))) {
    return 'the root of this output schema lacks type: "object"';
  }
  const hasBoolean = Object.values(asObject(schema.properties)).some((child) => typeof child === "boolean");
  return sdk === "sdk-ts1" && hasBoolean ? "the schema of a top-level property is a boolean" : undefined;
}

function contentNote({ outcome, envelope, findings }: Judgement): string[] {
  const isOnlyFault = outcome === "invalid" && findings.filter(({ severity }) => severity === "error").length === 1;
  if (!isOnlyFault || !isObject(envelope) || envelope.content !== undefined) return [];
  return [
    `${CLIENTS["sdk-ts1"]} and ${CLIENTS["sdk-ts2"]} would accept this reply, reading the missing content as an empty list.`,
  ];
}

function pythonNote({ outcome, faults }: Judgement): string[] {
  const errors = faults.filter(({ finding }) => finding.severity === "error");
  const isFormatOnly = outcome === "invalid" && errors.every(({ keyword }) => keyword === "format");
  return isFormatOnly ? ["The Python SDK would not notice this, since it does not check formats."] : [];
}
