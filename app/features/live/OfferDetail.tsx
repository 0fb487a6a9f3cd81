import { type FormEvent, useEffect, useMemo, useState } from "react";
import { own } from "../../core/json/value.ts";
import type { Contents, Offer } from "../../core/mcp/offers.ts";
import { plural } from "../../core/text/phrases.ts";
import { fetchContents, type Reading } from "../../state/live/offers.ts";
import { useQuery } from "../../state/query.ts";
import { Button } from "../../ui/Button.tsx";
import { Field, Input, Textarea } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { BlockView } from "../reply/BlockView.tsx";
import { submitOnEnter } from "./submitOnEnter.ts";

/** By field: a prompt's arguments, or `uri`. */
export type Typed = Record<string, string>;

type Props = { sourceId: string; offer: Offer; typed: Typed; onType(typed: Typed): void };

/** A resource is read as soon as it is chosen; a template and a prompt first need filling in. */
export function OfferDetail({ sourceId, offer, typed, onType }: Props) {
  const { kind, name, uri = "", description } = offer;
  const [reading, setReading] = useState<Reading | undefined>(kind === "resource" ? { uri } : undefined);
  const controller = useMemo(() => reading && new AbortController(), [reading]);
  useEffect(() => () => controller?.abort(), [controller]);
  const { value, error, pending } = useQuery(
    () => reading && controller && fetchContents(sourceId, reading, controller.signal),
    [reading],
  );

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const filled = offer.arguments.map((each) => [each.name, own(typed, each.name)]).filter(([, text]) => text);
    setReading(kind === "prompt" ? { name, arguments: Object.fromEntries(filled) } : { uri: typed.uri ?? uri });
  }

  const bind = (field: string, untouched = "") => ({
    value: own(typed, field) ?? untouched,
    onChange: (event: { target: { value: string } }) => onType({ ...typed, [field]: event.target.value }),
  });

  return (
    <section aria-label={name} className="flex min-w-0 flex-1 flex-col gap-2 overflow-y-auto p-3">
      {description && <p className="wrap-anywhere text-muted text-xs">{description.slice(0, 2000)}</p>}
      <form onSubmit={submit} onKeyDown={submitOnEnter} className="flex flex-wrap items-end gap-2">
        {kind !== "prompt" && (
          <Field
            label={kind === "template" ? "URI, with each {variable} filled in" : "URI"}
            className="min-w-40 flex-1"
          >
            <Input mono {...bind("uri", uri)} />
          </Field>
        )}
        {offer.arguments.map((each) => (
          <Field
            key={each.name}
            label={each.required ? `${each.name} (required)` : each.name}
            className="min-w-40 flex-1"
          >
            <Textarea
              rows={1}
              className="field-sizing-content max-h-32 min-h-7 resize-none py-1.25! placeholder-shown:h-7 placeholder-shown:overflow-hidden placeholder-shown:whitespace-nowrap"
              placeholder={each.description}
              title={each.description}
              {...bind(each.name)}
            />
          </Field>
        ))}
        <Button type="submit">{kind === "prompt" ? "Get the prompt" : "Read"}</Button>
      </form>
      {reading && pending && (
        <p className="flex items-center gap-2 text-muted text-xs">
          <Spinner /> Waiting for the server
          <Button size="sm" onClick={() => setReading(undefined)}>
            Cancel
          </Button>
        </p>
      )}
      {(error ?? value?.error) && <Notice tone="danger">{error ?? value?.error}</Notice>}
      {value && !value.error && <Blocks contents={value} />}
    </section>
  );
}

function Blocks({ contents: { blocks, omitted } }: { contents: Contents }) {
  if (blocks.length === 0) return <p className="text-muted text-xs">The reply has no content.</p>;
  return (
    <>
      {blocks.map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a reply's blocks never move
        <div key={index} className="-mx-3 border-t">
          {block.role && <h3 className="section-title px-3 pt-2">{block.role}</h3>}
          <BlockView block={block} name={`content-${index + 1}`} />
        </div>
      ))}
      {omitted > 0 && <p className="text-muted text-xs">{plural(omitted, "more part")} can be read under Traffic.</p>}
    </>
  );
}
