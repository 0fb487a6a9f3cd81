import { closeSource } from "../../state/sources/open.ts";
import { useSource } from "../../state/sources/sources.ts";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { SourceActions, Target } from "./SourceActions.tsx";

/** Stands in the place of a source that cannot be browsed yet. */
export function SourceStatus({ sourceId }: { sourceId: string }) {
  const source = useSource(sourceId);
  if (!source) return null;
  const failed = source.status === "failed";
  const [reason, ...details] = source.problem?.split("\n") ?? [];
  return (
    <div className="flex min-h-0 flex-1 overflow-auto bg-canvas p-6">
      <div className={`m-auto flex max-w-2xl flex-col gap-3 ${failed ? "w-full" : "items-center text-center"}`}>
        <h2 className="wrap-anywhere flex items-center gap-2 font-medium">
          {!failed && <Spinner />}
          {failed ? `${source.name} did not open` : `Opening ${source.name}`}
        </h2>
        <p className="text-xs empty:hidden">
          <Target source={source} />
        </p>
        {failed && <Notice tone="danger">{reason}</Notice>}
        {failed && details.length > 0 && (
          <pre className="code-block wrap-anywhere whitespace-pre-wrap">{details.join("\n")}</pre>
        )}
        {failed && source.origin.kind === "file" && source.link !== "none" && (
          <p className="text-muted text-xs">Save the file, and it is read again.</p>
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={() => closeSource(sourceId)}>{failed ? "Close" : "Cancel"}</Button>
          {failed && <SourceActions source={source} label="Try again" />}
        </div>
      </div>
    </div>
  );
}
