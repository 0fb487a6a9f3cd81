import { clsx } from "clsx";
import { PROXY_TROUBLE, type ProxyStatus, useProxy } from "../../state/proxy/proxy.ts";
import { cancelDocumentWork, useDocument, useWorkerBusy } from "../../state/sources/documents.ts";
import { Button } from "../../ui/Button.tsx";
import { Spinner } from "../../ui/Spinner.tsx";

const PROXY_STATES: Record<ProxyStatus, { label: string; dot: string }> = {
  connected: { label: "Proxy", dot: "bg-success" },
  absent: { label: "Browse only", dot: "bg-faint" },
  lost: { label: "Proxy lost", dot: "bg-danger" },
  stale: { label: "No token", dot: "bg-warning" },
};

export function Status({ sourceId }: { sourceId?: string }) {
  const busy = useWorkerBusy(({ slowCalls }) => slowCalls > 0);
  const format = useDocument(sourceId)?.outline.format;
  const status = useProxy((proxy) => proxy.status);
  const { label, dot } = PROXY_STATES[status];
  return (
    <div className="ml-auto flex shrink-0 items-center gap-3 text-faint">
      {busy && (
        <span className="flex items-center gap-1.5 text-ink">
          <Spinner />
          Working…
          <Button size="sm" onClick={cancelDocumentWork}>
            Stop
          </Button>
        </span>
      )}
      <span className="max-w-48 truncate max-md:hidden">{format}</span>
      <span
        title={status === "connected" ? "Outshape's proxy is ready to make calls." : PROXY_TROUBLE[status]}
        className="flex items-center gap-1.5"
      >
        <span className={clsx("size-1.5 rounded-full", dot)} />
        <span className={clsx(status === "connected" && "max-md:sr-only")}>{label}</span>
      </span>
    </div>
  );
}
