import { groupBy } from "../infer/columns.ts";
import type { Output } from "../model.ts";
import type { SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt } from "../sources/select.ts";
import { contentFor } from "../sources/select-output.ts";
import { essenceOf } from "../text/media-type.ts";
import { type Change, change, type Section, type Sections, type Side, withRoot } from "./comparison.ts";
import type { Operation } from "./operations.ts";

const isSuccess = (status: string) => /^[123]/.test(status);

/** The status that documents the same replies: itself, its range, or a `default` that stands for success. */
function counterpart(status: string, others: string[]): string | undefined {
  const forSuccess = isSuccess(status) && !others.some(isSuccess) ? "default" : undefined;
  return [status, `${status[0]}XX`, forSuccess].find((code) => code !== undefined && others.includes(code));
}

export function compareResponses(old: Operation, now: Operation, side: Side, sections: Sections): Section[] {
  const byStatus = ({ tool }: Operation) => groupBy(tool.outputs, ({ status = "default" }) => status);
  const [before, after] = [byStatus(old), byStatus(now)];
  const [olds, news] = [[...before.keys()], [...after.keys()]];
  const pairs = [
    ...olds.map((status) => [status, counterpart(status, news)] as const),
    ...news.filter((status) => !before.has(status)).map((status) => [counterpart(status, olds), status] as const),
  ];
  const { at } = now.tool;
  return pairs.flatMap(([a, b]): Section[] => {
    const label = `Response ${b ?? a}`;
    if (a !== undefined && b !== undefined) {
      return compareResponse(label, [old, before.get(a) ?? []], [now, after.get(b) ?? []], side, sections);
    }
    if (pairs.some(([c, d]) => c && d && (c === a || d === b))) return [];
    const success = isSuccess(a ?? b ?? "") || (a === "default" && !olds.some(isSuccess));
    const found =
      a === undefined
        ? change(success ? "warning" : "info", "status-added", "was added", at)
        : change(success ? "error" : "info", "status-removed", "was removed", at);
    return [{ label, leads: [], changes: [found] }];
  });
}

/** What stands for some content now. Whoever reads a range of types can read any one of them. */
export function successorsOf<T extends Output>(content: Output, news: T[], side: Side): T[] {
  const covering = contentFor(news, content.mediaType);
  if (covering) return [covering];
  return side === "output" ? news.filter(({ mediaType }) => contentFor([content], mediaType)) : [];
}

type Response = [operation: Operation, outputs: Output[]];

function compareResponse(label: string, [old, olds]: Response, [now, news]: Response, side: Side, sections: Sections) {
  const { at } = now.tool;
  const changes: Change[] = [];
  const found: Section[] = [];
  const compared = new Set<string>();
  const pairs = olds.flatMap((output) => {
    const successors = successorsOf(output, news, side);
    return (successors.length > 0 ? successors : [undefined]).map((next) => [output, next] as const);
  });
  for (const [output, next] of pairs) {
    if (!next || (output.mediaType && !next.mediaType && !next.schema && !output.schema)) {
      changes.push(change("error", "media-type-removed", `can no longer be ${output.mediaType}`, at));
      continue;
    }
    if (output.mediaType && next.mediaType && essenceOf(output.mediaType) !== essenceOf(next.mediaType)) {
      changes.push(change("info", "media-type-changed", `is now ${next.mediaType}, not ${output.mediaType}`, at));
    }
    // Swagger gives one schema to all of a response's media types.
    const key = [output.schema, output.itemSchema, next.schema, next.itemSchema].join("\n");
    if (compared.has(key)) continue;
    const name = compared.size > 0 ? `${label} (${output.mediaType})` : label;
    compared.add(key);
    const [a, b] = [contentView(old.source, output), contentView(now.source, next)];
    found.push(side === "output" ? sections.ofOutput(name, a, b, at) : sections.of(name, side, a, b));
  }
  for (const { mediaType } of news) {
    if (mediaType && !contentFor(olds, mediaType))
      changes.push(change("info", "media-type-added", `can now be ${mediaType}`, at));
  }
  if ([...olds, ...news].some(({ headers }) => headers?.length)) {
    found.push(
      sections.of(`${label} header`, side, headersView(old, olds[0]), headersView(now, news[0]), { carrier: "text" }),
    );
  }
  const [first = { label, leads: [], changes: [] }, ...rest] = found;
  return first.label === label
    ? [{ ...first, changes: [...changes, ...first.changes] }, ...rest]
    : [{ label, leads: [], changes }, ...found];
}

function contentView(source: Source, { schema, itemSchema }: Output): SchemaView | undefined {
  if (schema !== undefined) return viewAt(source, schema);
  const item = itemSchema === undefined ? undefined : viewAt(source, itemSchema);
  return item && withRoot(item, { type: "array", items: item.root });
}

function headersView({ source, tool }: Operation, output: Output | undefined): SchemaView {
  const headers = (output?.headers ?? []).map(({ name, required, schema }) => ({
    key: name.toLowerCase(),
    required,
    view: schema === undefined ? undefined : viewAt(source, schema),
  }));
  return {
    root: {
      $at: tool.at,
      type: "object",
      properties: Object.fromEntries(headers.map(({ key, view }) => [key, view?.root ?? true])),
      required: headers.filter(({ required }) => required).map(({ key }) => key),
    },
    definition: headers.find(({ view }) => view)?.view?.definition ?? (() => true),
  };
}
