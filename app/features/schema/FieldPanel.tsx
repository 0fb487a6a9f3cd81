import { clsx } from "clsx";
import { ArrowUpRight, Copy, Maximize2, Minimize2, X } from "lucide-react";
import { useState } from "react";
import { jqPath } from "../../core/explore/field-path.ts";
import { type SchemaRef, shortNames } from "../../core/explore/names.ts";
import type { FieldDetails } from "../../core/explore/row.ts";
import { listOf } from "../../core/text/phrases.ts";
import { useLink } from "../../state/view/link.ts";
import { refine } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { IconButton } from "../../ui/Button.tsx";
import { Markdown } from "../../ui/Markdown.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { SEVERITY_TONES } from "../../ui/tone.ts";
import { copyItems } from "./copy-items.ts";
import { Flags, JsonType } from "./SchemaRowView.tsx";
import { useDetails } from "./useDetails.ts";
import type { Marks } from "./useReplyLink.ts";

const MOST_VALUES = 500;
const LONGEST_VALUE = 2_000;

type Props = {
  subject: SchemaRef;
  field?: string;
  marks: Marks;
  /** How to go to a named schema, when the list has it. */
  openerOf: (name: string | undefined) => (() => void) | undefined;
};

/** All that a row has no room for. With no row selected it is about the whole schema. */
export function FieldPanel({ subject, field = "", marks, openerOf }: Props) {
  const details = useDetails(subject, field);
  const [tall, setTall] = useState(false);
  const isOwnName = details?.key === "" && "name" in subject.selector && subject.selector.name === details.definition;
  const hasBody = tall || field !== "" || marks.own.has("") || Boolean(details?.broken ?? details?.ignored.length);
  const open = isOwnName ? undefined : openerOf(details?.definition);

  return (
    <section
      aria-label="Field"
      className={clsx(
        "flex shrink-0 flex-col border-t bg-canvas",
        tall ? "h-3/5" : hasBody ? "h-28 max-h-1/3 min-h-8" : "h-8",
      )}
    >
      {details && (
        <>
          <div className="flex h-8 shrink-0 items-center gap-1.5 pr-2 pl-3">
            <span dir="rtl" className="min-w-0 truncate font-medium font-mono text-xs">
              <bdi>{details.key === "" ? "Whole value" : jqPath(details.path)}</bdi>
            </span>
            <span className="min-w-0 truncate font-mono text-type text-xs">{shortNames(details.type)}</span>{" "}
            <JsonType text={details.jsonType} />
            <span className="min-w-0 flex-1 truncate text-faint text-xs">{!hasBody && details.chips.join(" · ")}</span>
            {open && <IconButton icon={ArrowUpRight} label="Go to definition" onClick={open} />}
            <Menu icon={Copy} label="Copy" showLabel items={copyItems(subject, details)} />
            <IconButton
              icon={tall ? Minimize2 : Maximize2}
              label={tall ? "Shrink the details" : "Enlarge the details"}
              onClick={() => setTall(!tall)}
            />
            {field !== "" && (
              <IconButton icon={X} label="Back to the whole value" onClick={() => refine({ field: undefined })} />
            )}
          </div>
          {hasBody && (
            <ScrollRegion
              label="About the field"
              key={details.key}
              className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto px-3 pb-2 text-xs/4.5"
            >
              <Faults details={details} marks={marks} />
              <Facts details={details} />
            </ScrollRegion>
          )}
        </>
      )}
    </section>
  );
}

function Faults({ details: { key, broken, ignored }, marks }: { details: FieldDetails; marks: Marks }) {
  const mark = marks.own.get(key);
  const retold = useLink(({ value }) => value?.retold);
  const messages = mark?.messages.map((message) => (message === retold?.first ? retold.here : message));
  return (
    <>
      {mark && <Notice tone={SEVERITY_TONES[mark.severity]}>{messages?.join("\n")}</Notice>}
      {broken && <Notice tone="warning">{broken}</Notice>}
      {ignored.length > 0 && <Notice tone="warning">This schema's dialect ignores {listOf(ignored, "and")}.</Notice>}
    </>
  );
}

function Facts({ details }: { details: FieldDetails }) {
  const { flags, constraints, description, values, examples } = details;
  if (!description && flags.length + constraints.length + values.length + examples.length === 0) {
    return <p className="text-faint">No description.</p>;
  }
  return (
    <>
      {flags.length + constraints.length > 0 && (
        <div className="flex flex-wrap items-center gap-1">
          <Flags flags={flags} />
          {[...new Set(constraints)].map((chip) => (
            <Badge key={chip} className="wrap-anywhere h-auto! min-w-0 shrink! whitespace-normal! py-px">
              {chip}
            </Badge>
          ))}
        </div>
      )}
      {description && <Markdown text={description} className="text-muted" />}
      <Values title="Values" values={values} />
      <Values title="Examples" values={examples} />
    </>
  );
}

function Values({ title, values }: { title: string; values: string[] }) {
  if (values.length === 0) return null;
  const shown = values
    .slice(0, MOST_VALUES)
    .map((value) => (value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value));
  return (
    <p className="wrap-anywhere">
      <span className="section-title mr-1.5">{title}</span>
      <code className="text-string">{shown.join(", ")}</code>
      {values.length > MOST_VALUES && ` and ${values.length - MOST_VALUES} more, in Source`}
    </p>
  );
}
