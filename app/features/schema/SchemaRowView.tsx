import { clsx } from "clsx";
import { ArrowUpRight, Unlink } from "lucide-react";
import { shortNames, tellingJsonType } from "../../core/explore/names.ts";
import type { Mark } from "../../core/explore/reveal.ts";
import type { FieldSummary, Flag, SchemaRow } from "../../core/explore/row.ts";
import { Badge } from "../../ui/Badge.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import type { Tone } from "../../ui/tone.ts";
import { Sighted } from "../sweep/Sighted.tsx";

const FLAG_TONES: Record<Exclude<Flag, "required">, Tone> = {
  recursive: "accent",
  deprecated: "warning",
  "read-only": "info",
  "write-only": "info",
};
const UNIONS: Partial<Record<SchemaRow["kind"], string>> = { oneOf: "one of", anyOf: "any of" };

type Props = { row: SchemaRow; note?: string; mark?: Mark; holdsFault: boolean; openDefinition?: () => void };

export function SchemaRowView({ row, note, mark, holdsFault, openDefinition }: Props) {
  return (
    <>
      {UNIONS[row.kind] && <span className="shrink-0 text-2xs text-faint">{UNIONS[row.kind]} </span>}
      <Label row={row} />{" "}
      {mark && (
        <span title={mark.messages.join("\n")} className="shrink-0">
          <SeverityIcon severity={mark.severity} />
        </span>
      )}
      {holdsFault && (
        <span role="img" aria-label="holds a fault" className="size-1.5 shrink-0 rounded-full bg-danger" />
      )}
      {row.type !== "" && row.type !== row.label && (
        <span className="min-w-8 truncate font-mono text-type text-xs">{shortNames(row.type)} </span>
      )}
      <JsonType text={tellingJsonType(row)} />
      <Flags flags={row.flags} />
      <span className="flex min-w-0 flex-1 items-center gap-1.5 overflow-hidden">
        {note && <Badge>{note}</Badge>}
        {row.broken ? <Broken reason={row.broken} /> : <Chips chips={row.chips} />}
        {/* The panel below reads it out for the selected row; here it would bury the row's name. */}
        <span aria-hidden className="min-w-0 flex-1 truncate text-faint text-xs">
          {row.summary}
        </span>
      </span>
      {row.sighting && <Sighted sighting={row.sighting} />}
      {/* A short cut for the mouse. The keyboard has the same button in the panel below. */}
      {openDefinition && (
        <IconButton
          aria-hidden
          tabIndex={-1}
          icon={ArrowUpRight}
          label="Open the definition"
          className="not-group-hover/row:hidden"
          onClick={openDefinition}
        />
      )}
    </>
  );
}

function Label({ row: { kind, label, matched, flags } }: { row: SchemaRow }) {
  const Text = matched ? "mark" : "span";
  if (kind === "clause") {
    return (
      <Text className="max-w-4/5 shrink-0 truncate text-muted text-xs">
        {label.split("`").map((part, index) =>
          index % 2 === 1 ? (
            // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never move
            <code key={index} className="text-ink">
              {part}
            </code>
          ) : (
            part
          ),
        )}
      </Text>
    );
  }
  const color = kind === "field" ? undefined : UNIONS[kind] ? "text-keyword" : "text-muted";
  return (
    <Text
      className={clsx(
        "max-w-3/5 shrink-0 truncate font-mono text-xs",
        !matched && color,
        flags.includes("deprecated") && "line-through",
      )}
    >
      {label === "" ? '""' : label}
    </Text>
  );
}

export const JsonType = ({ text }: { text?: string }) =>
  text && <span className="min-w-8 truncate font-mono text-muted text-xs">{text} </span>;

export function Flags({ flags }: Pick<FieldSummary, "flags">) {
  return flags.map((flag) =>
    flag === "required" ? (
      <span key={flag} className="shrink-0 text-2xs text-muted">
        required{" "}
      </span>
    ) : (
      <Badge key={flag} tone={FLAG_TONES[flag]}>
        {flag}
      </Badge>
    ),
  );
}

function Chips({ chips }: Pick<FieldSummary, "chips">) {
  if (chips.length === 0) return null;
  return (
    <span className="min-w-0 truncate text-2xs text-muted">
      {[...new Set(chips)].map((chip) => (
        <span key={chip} className="mr-1 rounded bg-hover px-1.5 py-0.5">
          {chip}
        </span>
      ))}
    </span>
  );
}

const Broken = ({ reason }: { reason: string }) => (
  <span className="flex min-w-0 items-center gap-1 text-danger text-xs">
    <Unlink aria-hidden />
    <span className="truncate">{reason}</span>
  </span>
);
