// Holds judged replies, so that each is parsed once, and hands the page small pieces of them.
import type { FieldPath } from "../../core/explore/field-path.ts";
import { withVerdict } from "../../core/history/verdict.ts";
import { valueAt } from "../../core/json/pointer.ts";
import { stringifyJson } from "../../core/json/text.ts";
import { withClientNotes } from "../../core/lint/client-notes.ts";
import type { Place } from "../../core/model.ts";
import { bugReport, type ReportContext } from "../../core/reply/bug-report.ts";
import { blocksOf, readBlock } from "../../core/reply/content.ts";
import { isSequence } from "../../core/reply/head.ts";
import type { ReplySummary, Span, Step, TextPart } from "../../core/reply/model.ts";
import { ReplyView } from "../../core/reply/reply-view.ts";
import { findSpans, partHolding, textPart } from "../../core/reply/spans.ts";
import { viewOfBundle } from "../../core/schema/standalone.ts";
import { decodeReplyBlob } from "../../core/verdict/decode.ts";
import { allowedTypes } from "../../core/verdict/explain/describe.ts";
import { judgeReply, verdictOf } from "../../core/verdict/judge.ts";
import type { Contract, Judgement, JudgeOptions, ReplyHead, Verdict } from "../../core/verdict/model.ts";
import { readContract } from "./contracts.ts";

export type JudgeRequest = {
  head: ReplyHead;
  body: Blob;
  options: JudgeOptions;
  /** The contract as text, or why the reply is to be shown without a verdict. */
  against: { contract: string } | { unjudged: string };
  /** The verdict that a stored run had, which is shown in place of a new one. */
  had?: Verdict;
  /** Set when asking the schema about the reply's values has run away before. */
  plain?: boolean;
};

type Loaded = {
  request: JudgeRequest;
  contract?: Contract;
  judgement: Judgement;
  view: ReplyView;
  sequence: boolean;
  /** Read again when first needed: most replies are only ever seen as a tree. */
  exact?: { text: string; spans: Span[] };
};

const NO_CONTRACT: Contract = { kind: "schema", findings: [] };
const MOST_MARKERS = 500;

const loaded = new Map<string, Loaded>();

function loadedAs(key: string): Loaded {
  const reply = loaded.get(key);
  if (!reply) throw new Error("The reply is not loaded.");
  return reply;
}

const textOf = async ({ head, body }: JudgeRequest) => (await decodeReplyBlob(head, body)).text;

const describesNoArray = (contract: Contract | undefined) =>
  contract?.schema !== undefined &&
  !allowedTypes(viewOfBundle(contract.schema), contract.schema.root).includes("array");

export async function load(key: string, request: JudgeRequest, released: string[]): Promise<ReplySummary> {
  for (const other of released) loaded.delete(other);
  const { options, against, plain } = request;
  const { head, text } = await decodeReplyBlob(request.head, request.body);
  const contract = "contract" in against ? readContract(against.contract) : undefined;
  const today: Judgement =
    "unjudged" in against && head.kind !== "failed"
      ? { outcome: "unchecked", reason: against.unjudged, findings: [], faults: [] }
      : withClientNotes(
          judgeReply(contract ?? NO_CONTRACT, head, text, options),
          contract ?? NO_CONTRACT,
          head,
          options,
        );
  const judgement = request.had ? withVerdict(today, request.had) : today;
  const sequence = isSequence(head, contract?.mediaType);
  const eachItem = contract?.eachItem || (sequence && describesNoArray(contract));
  const isDescribed = contract && !plain && judgement.outcome !== "tool-error";
  const view = new ReplyView(text, judgement, isDescribed ? { ...contract, eachItem } : undefined, options);
  loaded.set(key, { request, contract, judgement, view, sequence });
  const isLoosenable = judgement.faults.some(
    ({ finding, keyword, at }) => finding.severity === "error" && keyword && at !== undefined,
  );
  return {
    verdict: verdictOf(judgement),
    status: contract?.status,
    mediaType: contract?.mediaType,
    eachItem,
    shows: view.shows,
    steps: judgement.faults.map(({ pointers }) => pointers.length),
    blocks: blocksOf(judgement.envelope).length,
    changeable: isLoosenable && judgement.value !== undefined && !contract?.borrowed,
  };
}

export const rows = (key: string, faultsOnly: boolean, start: number, end: number) =>
  loadedAs(key).view.rows(faultsOnly, start, end);

export const setOpen = (key: string, faultsOnly: boolean, row: string, open: boolean) =>
  loadedAs(key).view.outline(faultsOnly).setOpen(row, open);

export const reveal = (key: string, faultsOnly: boolean, pointer: string) =>
  loadedAs(key).view.reveal(faultsOnly, pointer);

export const focusOnStep = (key: string, step: Step) => loadedAs(key).view.focusOnStep(step);

export const focusOnValue = (key: string, pointer: string) => loadedAs(key).view.focusOnValue(pointer);

export const focusOnField = (key: string, path: FieldPath, at?: Place) => loadedAs(key).view.focusOnField(path, at);

export const block = (key: string, index: number) =>
  readBlock(blocksOf(loadedAs(key).judgement.envelope)[index] ?? null);

/** A value as indented JSON, or a string as it is. */
export function valueText(key: string, pointer: string): string {
  const value = valueAt(loadedAs(key).view.root, pointer) ?? null;
  return typeof value === "string" ? value : stringifyJson(value, 2);
}

/** What an edit starts from. MCP's checked value is edited alone, so that its copy in the text block cannot go stale. */
export async function editableText(key: string, most: number): Promise<string> {
  const { view, sequence, request } = loadedAs(key);
  if (view.shows === "text" || sequence) return textOf(request);
  const indented = stringifyJson(view.root, 2);
  return indented.length <= most ? indented : stringifyJson(view.root);
}

async function exactOf(key: string) {
  const reply = loadedAs(key);
  if (reply.exact) return reply.exact;
  const text = await textOf(reply.request);
  reply.exact = { text, spans: findSpans(text, reply.view, reply.judgement, reply.sequence) };
  return reply.exact;
}

/** A part of the exact text by its number, or the part that holds a fault. */
export async function exactText(key: string, wanted: number | { pointer: string }): Promise<TextPart> {
  const { text, spans } = await exactOf(key);
  if (typeof wanted === "number") return textPart(text, spans, wanted);
  return textPart(text, spans, partHolding(spans.find(({ pointer }) => pointer === wanted.pointer)?.start ?? 0));
}

export async function markers(key: string, focused: string | undefined): Promise<Span[]> {
  return (await exactOf(key)).spans.filter(({ pointer }, index) => index < MOST_MARKERS || pointer === focused);
}

export async function report(key: string, context: ReportContext): Promise<string> {
  const { contract, request, judgement } = loadedAs(key);
  return bugReport({ contract, head: request.head, text: await textOf(request), verdict: judgement }, context);
}
