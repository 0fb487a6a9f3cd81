import type { CheckReport } from "../../core/lint/model.ts";
import { useQuery } from "../../state/query.ts";
import { workerGroup } from "../../state/sources/documents.ts";
import { SeverityIcon } from "../../ui/Outcome.tsx";

type Problem = CheckReport["findings"][number];

const documents = workerGroup<typeof import("../../workers/documents/reply.ts")>("reply");

export function ProblemRow({ sourceId, finding, isChosen }: { sourceId: string; finding: Problem; isChosen: boolean }) {
  const { severity, rule, message, hint, toolId, schema, schemaPointer: at, dataPointers } = finding;
  // Finding a line means reading the whole file's layout, so only the chosen problem asks for it.
  const { value: spot } = useQuery(
    () => (isChosen && at !== undefined ? documents.excerpt(sourceId, at) : undefined),
    [isChosen, sourceId, at],
  );
  return (
    <div className="flex gap-2 border-b px-3 py-1.5 text-xs/4.5">
      <SeverityIcon severity={severity} className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>
          {(schema ?? toolId) && <span className="mr-2 font-medium font-mono">{schema ?? toolId}</span>}
          {message} {hint && <span className="text-muted">{hint}</span>}
        </p>
        {at !== undefined && (
          <p className="font-mono text-2xs text-faint">
            {spot?.place ?? at}
            {dataPointers?.[0] && `, at ${dataPointers[0]}`}
          </p>
        )}
        {spot?.text && <pre className="code-block my-1">{spot.text}</pre>}
      </div>
      <span className="shrink-0 font-mono text-2xs/4.5 text-faint max-md:hidden">{rule}</span>
    </div>
  );
}
