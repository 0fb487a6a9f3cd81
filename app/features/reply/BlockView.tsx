import type { ContentBlock } from "../../core/reply/model.ts";
import { plural } from "../../core/text/phrases.ts";
import { Badge } from "../../ui/Badge.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { download } from "../../ui/download.ts";
import { Media } from "./Media.tsx";

/** One MCP content block. `name` is that of the file that it downloads as. Addresses are shown, never followed. */
export function BlockView({ block, name }: { block: ContentBlock; name: string }) {
  const { type, title, uri, mediaType, description, text, omitted, data, problem } = block;
  return (
    <div className="wrap-anywhere flex flex-col gap-1 px-3 pt-1 pb-2 text-xs">
      <div className="-mr-1.5 flex h-6 items-center gap-2">
        <Badge>{type.slice(0, 40).replace("_", " ")}</Badge>
        <span className="min-w-0 flex-1 truncate font-medium">{title}</span>
        {(text !== undefined || !data) && <span className="truncate text-faint">{mediaType}</span>}
        {text !== undefined && data && <CopyButton label="Copy the text" text={() => data.text()} />}
        {text === undefined && uri && <CopyButton label="Copy the address" text={uri} />}
      </div>
      {uri && <p className="font-mono text-muted">{uri}</p>}
      {description && <p className="text-muted">{description}</p>}
      {text !== undefined && <pre className="whitespace-pre-wrap font-mono text-xs/4.5">{text}</pre>}
      {omitted && data ? (
        <button type="button" className="link self-start" onClick={() => download(`${name}.txt`, data)}>
          Download it with its {plural(omitted, "further character")}
        </button>
      ) : null}
      {text === undefined && data && <Media data={data} mediaType={mediaType} name={name} />}
      {problem && <p className="text-warning">{problem}</p>}
    </div>
  );
}
