import { clsx } from "clsx";
import { LogOut, RotateCw, TriangleAlert } from "lucide-react";
import { plural } from "../../core/text/phrases.ts";
import { showPanel } from "../../state/layout.ts";
import { signOut, useLiveServer } from "../../state/live.ts";
import { notifyError } from "../../state/notices.ts";
import { useProxy } from "../../state/proxy.ts";
import { useSource } from "../../state/sources.ts";
import { requestSource } from "../../state/sources-open.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Target } from "../start/SourceActions.tsx";

const PHASES = {
  connecting: { label: "Connecting…", dot: "bg-warning" },
  connected: { label: "Connected", dot: "bg-success" },
  down: { label: "Not connected", dot: "bg-danger" },
};

/** The state of a live MCP server, with the one click that restarts it. */
export function ConnectionStatus({ sourceId }: { sourceId: string }) {
  const server = useLiveServer(sourceId);
  const source = useSource(sourceId);
  const hasProxy = useProxy(({ status }) => status === "connected");
  if (!server || !source || !hasProxy) return null;
  const { phase, about, findings, signedIn } = server;
  const restart = () => requestSource(source.origin).catch(notifyError);
  const tone = findings.some(({ severity }) => severity === "error") ? "text-danger!" : "text-warning!";

  return (
    <section aria-label="Connection" className="flex shrink-0 flex-col border-b py-1.5 pr-2 pl-3 text-xs">
      <div className="flex items-center gap-1.5">
        <span className={clsx("size-1.5 shrink-0 rounded-full", PHASES[phase].dot)} />
        <span aria-live="polite" className="min-w-0 flex-1 truncate font-medium">
          {PHASES[phase].label}
        </span>
        {findings.length > 0 && (
          <Button
            size="sm"
            variant="ghost"
            icon={TriangleAlert}
            className={clsx("px-1!", tone)}
            aria-label={`Show ${plural(findings.length, "fault")} of the connection`}
            onClick={() => showPanel("traffic")}
          >
            {findings.length}
          </Button>
        )}
        {signedIn && <IconButton icon={LogOut} label="Sign out" onClick={() => signOut(sourceId).catch(notifyError)} />}
        <Button size="sm" variant="ghost" icon={RotateCw} className="px-1.5!" onClick={restart}>
          {source.origin.kind === "mcp-http" ? "Reconnect" : "Restart"}
        </Button>
      </div>
      {about && (
        <p className="truncate text-faint">
          {about.transport} · {about.protocol}
        </p>
      )}
      <p className="truncate text-faint empty:hidden hover:whitespace-normal [&_code]:text-2xs [&_code]:text-muted">
        <Target source={source} />
      </p>
    </section>
  );
}
