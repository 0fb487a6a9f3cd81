// Where the official SDK clients part from the specification. Like judging, this needs eval.
import { cached } from "../cached.ts";
import { stringifyJson } from "../json/text.ts";
import { asObject, isObject, type Json } from "../json/value.ts";
import type { Finding } from "../model.ts";
import { listOf } from "../text/phrases.ts";
import type { Contract, Judgement, ReplyHead } from "../verdict/model.ts";
import { CLIENTS } from "./portability/clients.ts";
import { type Sdk, type SdkValidator, sdkValidator } from "./sdk-validators.ts";

/**
 * Keywords on which Ajv, as the SDKs set it up, may differ from the schema's own dialect. Without any, the SDKs agree
 * with the verdict, and running their validators would only cost time.
 */
const DISPUTED =
  /"(prefixItems|additionalItems|unevaluated\w+|depend\w+|m(in|ax)Contains|nullable|format|pattern\w*|multipleOf|uniqueItems|id|\$(ref|id|async|dynamicRef|recursiveRef))":("|true|false|\d|\{"(?!type"|description")|\[)|"items":\[|"enum":\[\]|"exclusiveM\w+":[tf]|"\$schema":"(?![^"]*(2020-12|draft-07))|\d{16}/;

const validators = {
  "sdk-ts1": new WeakMap<Contract, SdkValidator>(),
  "sdk-ts2": new WeakMap<Contract, SdkValidator>(),
};

/** Adds an `info` finding for each way in which an official SDK client would judge the reply otherwise. */
export function withClientNotes(judgement: Judgement, contract: Contract, head: ReplyHead): Judgement {
  if (contract.kind !== "mcp" || contract.borrowed || head.kind === "failed") return judgement;
  const protocol = head.kind === "mcp" ? head.protocol : contract.protocol;
  const sdks: Sdk[] = protocol !== undefined && protocol >= "2026-07-28" ? ["sdk-ts2"] : ["sdk-ts1", "sdk-ts2"];
  const notes = [
    ...schemaNotes(judgement, contract, sdks),
    ...contentNote(judgement, sdks),
    ...pythonNote(judgement),
  ].map((message): Finding => ({ rule: "sdk-client", severity: "info", message, toolId: contract.toolId }));
  if (notes.length === 0) return judgement;
  const faults = notes.map((finding) => ({ finding, pointers: [] }));
  return { ...judgement, findings: [...judgement.findings, ...notes], faults: [...judgement.faults, ...faults] };
}

/** The SDKs that would say the same share a sentence. */
function schemaNotes(judgement: Judgement, contract: Contract, sdks: Sdk[]): string[] {
  const speakers = new Map<string, Sdk[]>();
  for (const sdk of sdks) {
    const note = differenceOf(sdk, judgement, contract);
    if (note) speakers.set(note, [...(speakers.get(note) ?? []), sdk]);
  }
  return [...speakers].map(
    ([note, group]) =>
      `${listOf(
        group.map((sdk) => CLIENTS[sdk]),
        "and",
      )} ${note}`,
  );
}

function differenceOf(
  sdk: Sdk,
  { outcome, value, envelope, faults }: Judgement,
  contract: Contract,
): string | undefined {
  const { written } = contract;
  if (!isObject(written)) return undefined;
  const validator = () => cached(validators[sdk], contract, () => sdkValidator(sdk, written));
  if (outcome === "tool-error")
    return sdk === "sdk-ts1" ? hiddenError(asObject(envelope).structuredContent, validator) : undefined;

  const onlySchemaFaults = faults.every(
    ({ finding, keyword }) => finding.severity !== "error" || keyword !== undefined,
  );
  if (value === undefined || outcome === "unchecked" || !onlySchemaFaults) return undefined;
  if (sdks2025(sdk, contract) && written.type !== "object")
    return 'would refuse the whole tool list, since this schema\'s root lacks type: "object".';
  if (sdk === "sdk-ts1" && Object.values(asObject(written.properties)).some((schema) => typeof schema === "boolean")) {
    return "would refuse the whole tool list, since a top-level property's schema is a boolean.";
  }
  if (!DISPUTED.test(stringifyJson(written))) return undefined;

  const compiled = validator();
  if ("refusal" in compiled) {
    return `would refuse ${sdk === "sdk-ts1" ? "the whole tool list" : "every call"}, failing to compile this schema: ${compiled.refusal}.`;
  }
  const complaint = compiled.validate(value);
  if (outcome === "valid") return complaint && `would refuse this reply, though it is valid: ${complaint}.`;
  return complaint ? undefined : "would accept this reply all the same. Other clients may not.";
}

const sdks2025 = (sdk: Sdk, { protocol }: Contract) =>
  sdk === "sdk-ts1" || (protocol !== undefined && protocol < "2026-07-28");

function hiddenError(structured: Json | undefined, validator: () => SdkValidator): string | undefined {
  const compiled = structured ? validator() : undefined;
  if (!structured || !compiled || "refusal" in compiled || !compiled.validate(structured)) return undefined;
  return "would hide this error behind one of its own, since it holds an error's structuredContent to the output schema.";
}

function contentNote({ outcome, envelope, findings }: Judgement, sdks: Sdk[]): string[] {
  const isOnlyFault = outcome === "invalid" && findings.filter(({ severity }) => severity === "error").length === 1;
  const lacksContent = isObject(envelope) && envelope.content === undefined && sdks.includes("sdk-ts1");
  return isOnlyFault && lacksContent
    ? ["TypeScript SDK 1 and TypeScript SDK 2 would read the missing content as an empty list."]
    : [];
}

function pythonNote({ outcome, faults }: Judgement): string[] {
  const errors = faults.filter(({ finding }) => finding.severity === "error");
  const isFormatOnly = outcome === "invalid" && errors.every(({ keyword }) => keyword === "format");
  return isFormatOnly ? ["The Python SDK would accept this reply, since it does not check formats."] : [];
}
