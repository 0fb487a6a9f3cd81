import { clsx } from "clsx";
import { LogOut, RotateCw, TriangleAlert } from "lucide-react";
import { plural } from "../../core/text/phrases.ts";
import { withoutSecrets } from "../../core/wire/origin-secrets.ts";
import { signOut, useLiveServer } from "../../state/live/live.ts";
import { useProxy } from "../../state/proxy/proxy.ts";
import { requestSource } from "../../state/sources/open.ts";
import { useSource } from "../../state/sources/sources.ts";
import { showPanel } from "../../state/view/layout.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { targetOf } from "../start/form-fields.ts";

const PHASES = {
  connecting: { label: "Connecting…", dot: "bg-warning" },
  connected: { label: "Connected", dot: "bg-success" },
  unreachable: { label: "Not reachable", dot: "bg-danger" },
  "signed-out": { label: "Signed out", dot: "bg-warning" },
  down: { label: "Not connected", dot: "bg-danger" },
};

/** The state of a live MCP server, with the one click that restarts it. */
export function ConnectionStatus({ sourceId }: { sourceId: string }) {
  const server = useLiveServer(sourceId);
  const source = useSource(sourceId);
  const hasProxy = useProxy(({ status }) => status === "connected");
  if (!server || !source || !hasProxy) return null;
  const { phase, about, findings, signedIn } = server;
  const { origin } = source;
  const target = origin.demo ? undefined : targetOf(withoutSecrets(origin));
  const restart = () => requestSource(origin).catch(notifyError);
  const tone = findings.some(({ severity }) => severity === "error") ? "text-danger!" : "text-warning!";

  return (
    <section aria-label="Connection" className="flex shrink-0 flex-col border-t py-1 pr-1.5 pl-3 text-xs">
      <div className="flex items-center gap-1.5">
        <span className={clsx("size-1.5 shrink-0 rounded-full", PHASES[phase].dot)} />
        <span aria-live="polite" className="min-w-0 flex-1 truncate font-medium">
          {PHASES[phase].label}
        </span>
        <Button size="sm" variant="ghost" icon={RotateCw} className="px-1.5!" onClick={restart}>
          {origin.kind === "mcp-http" ? "Reconnect" : "Restart"}
        </Button>
      </div>
      <div className="flex items-center gap-1">
        <span className="min-w-0 flex-1 truncate text-faint">{about && `${about.transport} · ${about.protocol}`}</span>
        {signedIn && <IconButton icon={LogOut} label="Sign out" onClick={() => signOut(sourceId).catch(notifyError)} />}
        {findings.length > 0 && (
          <Button
            size="sm"
            variant="ghost"
            icon={TriangleAlert}
            className={clsx("px-1.5!", tone)}
            aria-label={`Show ${plural(findings.length, "fault")} of the connection`}
            onClick={() => showPanel("traffic")}
          >
            {findings.length}
          </Button>
        )}
      </div>
      {target && (
        <code dir="rtl" title={target} className="truncate pr-1.5 pb-0.5 text-left font-mono text-2xs text-faint">
          <bdi dir="ltr">{target}</bdi>
        </code>
      )}
    </section>
  );
}
