import { Fragment, useId, useMemo, useState } from "react";
import { partOf, titleOf } from "../../core/explore/names.ts";
import type { SchemaSelector } from "../../core/schema/model.ts";
import { nameOf } from "../../core/wire/identity.ts";
import { useDocuments } from "../../state/sources/documents.ts";
import { useSourceLabels } from "../../state/sources/labels.ts";
import { useSources } from "../../state/sources/sources.ts";
import { type CompareSide, useCompare } from "../../state/view/compare.ts";
import { Input, Select } from "../../ui/inputs.tsx";
import { holds } from "./startingPair.ts";

/** A browser lays out every option that it is given. */
const MOST_OFFERED = 100;

const EARLIER = "earlier ";

const labelOf = (selector: SchemaSelector) =>
  "name" in selector ? selector.name : `${titleOf(selector)} · ${partOf(selector)}`;

type VersionPickerProps = {
  label: string;
  withSchema: boolean;
  value: CompareSide;
  onChange: (side: CompareSide) => void;
};

export function VersionPicker({ label, withSchema, value, onChange }: VersionPickerProps) {
  const { documents } = useDocuments();
  const { sources } = useSources();
  const labels = useSourceLabels();
  const { earlier } = useCompare();
  const listId = useId();
  const [typed, setTyped] = useState("");
  const outline = (value.earlier ? earlier : documents).get(value.sourceId)?.outline;
  const choices = useMemo(() => {
    const selectors: SchemaSelector[] = [
      ...(outline?.tools ?? []).flatMap(({ id: tool, hasSchema }) => [
        ...(hasSchema ? [{ tool, side: "output" } as const] : []),
        { tool, side: "input" } as const,
      ]),
      ...(outline?.schemas ?? []).map((name) => ({ name })),
    ];
    return new Map(selectors.map((selector) => [labelOf(selector), selector]));
  }, [outline]);
  const text = value.selector ? labelOf(value.selector) : typed;
  const offered = [...choices.keys()].filter((choice) => choice.toLowerCase().includes(text.toLowerCase()));

  function chooseSource(choice: string) {
    const isEarlier = choice.startsWith(EARLIER);
    const sourceId = isEarlier ? choice.slice(EARLIER.length) : choice;
    const document = (isEarlier ? earlier : documents).get(sourceId);
    setTyped("");
    onChange({
      sourceId,
      earlier: isEarlier,
      selector: document && value.selector && holds(document, value.selector) ? value.selector : undefined,
    });
  }
  function type(next: string) {
    setTyped(next);
    onChange({ ...value, selector: choices.get(next) });
  }

  return (
    <div className="grid min-w-0 grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2 gap-y-1.5">
      <span className="font-medium text-muted text-xs">{label}</span>
      <Select
        aria-label={`${label} source`}
        value={(value.earlier ? EARLIER : "") + value.sourceId}
        onChange={({ target }) => chooseSource(target.value)}
      >
        {sources
          .filter(({ id }) => documents.has(id))
          .map(({ id, name, origin }) => (
            <Fragment key={id}>
              {earlier.has(id) && <option value={EARLIER + id}>{labels.get(id)} · before its last change</option>}
              <option value={id}>
                {labels.get(id) === name ? [...new Set([name, nameOf(origin)])].join(" · ") : labels.get(id)}
              </option>
            </Fragment>
          ))}
      </Select>
      {withSchema && (
        <>
          <Input
            mono
            aria-label={`${label} schema`}
            placeholder="A tool or a named schema"
            className="col-start-2"
            list={listId}
            value={text}
            onChange={({ target }) => type(target.value)}
          />
          <datalist id={listId}>
            {offered.slice(0, MOST_OFFERED).map((choice) => (
              <option key={choice} value={choice} />
            ))}
          </datalist>
        </>
      )}
    </div>
  );
}
