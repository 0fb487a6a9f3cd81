import type { DiffRow, RowChange } from "../../core/diff/rows.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";

/** An example of a long list or text is cut here, and copied whole. */
const MOST_SHOWN = 4000;
const BLOCK = "wrap-anywhere whitespace-pre-wrap rounded border bg-canvas px-2 py-1";

/** The changes of one row in full, each with its example or its two texts. */
export function ChangeDetails({ row: { label, changes } }: { row: DiffRow }) {
  return (
    <ScrollRegion
      label="Changes of the selected row"
      className="max-h-[45%] shrink-0 overflow-y-auto border-t px-4 py-2 text-xs/5"
    >
      <ul className="space-y-2">
        {changes.map(({ severity, text, hint, texts, example }) => (
          <li key={text} className="flex items-start gap-1.5">
            <SeverityIcon severity={severity} className="mt-0.75" />
            <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
              <p>{texts?.before && texts.after ? `${label} has new wording.` : `${label} ${text}.`}</p>
              {hint && <p className="text-muted">{hint}</p>}
              {texts && <Texts {...texts} />}
              {example && <Example {...example} />}
            </div>
          </li>
        ))}
      </ul>
    </ScrollRegion>
  );
}

const Texts = ({ before, after }: NonNullable<RowChange["texts"]>) => (
  <dl className="grid grid-cols-2 gap-2">
    {Object.entries({ Old: before, New: after }).map(([name, text]) => (
      <div key={name}>
        <dt className="text-muted">{name}</dt>
        <dd className={BLOCK}>{text || <i className="text-muted">None</i>}</dd>
      </div>
    ))}
  </dl>
);

const Example = ({ text, caption }: NonNullable<RowChange["example"]>) => (
  <figure>
    <figcaption className="flex items-center justify-between gap-2 text-muted">
      <span className="mr-auto">Example of {caption}.</span>
      <CopyButton label="Copy the example" text={text} />
    </figcaption>
    <pre className={`${BLOCK} font-mono`}>{text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text}</pre>
  </figure>
);
