import { useState } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { Output } from "../../core/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { explorer } from "../../state/view/explore.ts";
import { refine } from "../../state/view/selection.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/inputs.tsx";
import { Markdown } from "../../ui/Markdown.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { TreeToolbar } from "./TreeToolbar.tsx";

const LONGEST_SUMMARY = 70;

type Props = { sourceId: string; outputs: Output[]; output: Output; subject?: SchemaRef };

/** Chooses among an operation's statuses and media types, and shows what else a response promises. */
export function ResponsePicker({ sourceId, outputs, output, subject }: Props) {
  const [open, setOpen] = useState(false);
  const statuses = new Map(outputs.map(({ status, description = "" }) => [status, description]));
  const mediaTypes = outputs
    .filter(({ status }) => status === output.status)
    .flatMap(({ mediaType }) => mediaType ?? []);
  const { headers = [], description = "" } = output;

  return (
    <>
      <TreeToolbar subject={subject}>
        <Select
          aria-label="Status"
          className="w-24 grow border-line text-xs"
          value={output.status}
          onChange={({ target }) => refine({ status: target.value, mediaType: undefined, field: undefined })}
        >
          {[...statuses].map(([status, summary]) => (
            <option key={status} value={status}>
              {`${status} ${summary.slice(0, LONGEST_SUMMARY)}`}
            </option>
          ))}
        </Select>
        {mediaTypes.length > 1 && (
          <Select
            aria-label="Media type"
            className="w-32 grow border-line text-xs"
            value={output.mediaType}
            onChange={({ target }) => refine({ status: output.status, mediaType: target.value, field: undefined })}
          >
            {mediaTypes.map((mediaType) => (
              <option key={mediaType}>{mediaType}</option>
            ))}
          </Select>
        )}
        <Button variant="ghost" size="sm" aria-pressed={open} onClick={() => setOpen(!open)}>
          {headers.length > 0 ? plural(headers.length, "header") : "Details"}
        </Button>
      </TreeToolbar>
      {open && (
        <ScrollRegion label="Response details" className="max-h-1/3 shrink-0 overflow-y-auto border-b">
          <div className="px-3 py-1.5 text-muted text-xs/4.5">
            <code>{output.mediaType ?? "No media type"}</code>
            {description && <Markdown text={description} />}
          </div>
          {headers.length > 0 && <Headers sourceId={sourceId} headers={headers} />}
        </ScrollRegion>
      )}
    </>
  );
}

function Headers({ sourceId, headers }: { sourceId: string; headers: NonNullable<Output["headers"]> }) {
  const { value: types } = useQuery(
    () =>
      explorer.typesAt(
        sourceId,
        headers.map(({ schema }) => schema),
      ),
    [sourceId, headers],
  );
  return (
    <table aria-label="Response headers" className="data-table">
      <thead>
        <tr>
          <th>Header</th>
          <th>Type</th>
          <th>Description</th>
        </tr>
      </thead>
      <tbody>
        {headers.map(({ name, required, description }, index) => (
          <tr key={name}>
            <td>
              <code>{name}</code> {required && <span className="text-2xs text-muted">required</span>}
            </td>
            <td className="font-mono text-type">{types?.[index]}</td>
            <td className="text-muted">{description && <Markdown text={description} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
