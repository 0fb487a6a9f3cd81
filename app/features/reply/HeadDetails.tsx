import { EmptyState } from "../../ui/EmptyState.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";

export function Headers({ headers }: { headers: [name: string, value: string][] }) {
  return (
    <ScrollRegion label="Response headers" className="min-h-0 flex-1 overflow-y-auto">
      <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-4 gap-y-1 px-3 py-2 font-mono text-xs/4.5">
        {headers.map(([name, value], index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a name may repeat, and the list never changes
          <div key={index} className="wrap-anywhere contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </ScrollRegion>
  );
}

export function Stderr({ text }: { text: string }) {
  if (text === "") return <EmptyState title="Nothing on stderr" />;
  return (
    <ScrollRegion label="Standard error" className="min-h-0 flex-1 overflow-y-auto">
      <pre className="wrap-anywhere whitespace-pre-wrap px-3 py-2 font-mono text-xs/4.5">{text}</pre>
    </ScrollRegion>
  );
}
