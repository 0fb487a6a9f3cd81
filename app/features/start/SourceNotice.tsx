import { withoutLastWords } from "../../core/mcp/last-words.ts";
import { listOf } from "../../core/text/phrases.ts";
import { useProxy } from "../../state/proxy/proxy.ts";
import { requestSource } from "../../state/sources/open.ts";
import { type OpenSource, useSource } from "../../state/sources/sources.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { SourceActions, Target } from "./SourceActions.tsx";

const STRIP = "rounded-none! border-b px-3!";

function HostsNotice({ source: { origin, refusedHosts = [] } }: { source: OpenSource }) {
  if (refusedHosts.length === 0 || (origin.kind !== "file" && origin.kind !== "url")) return null;
  const allowHosts = [...(origin.allowHosts ?? []), ...refusedHosts];
  const allow = (
    <Button size="sm" onClick={() => requestSource({ ...origin, allowHosts }).catch(notifyError)}>
      Allow and fetch
    </Button>
  );
  return (
    <Notice tone="warning" className={STRIP} action={allow}>
      This description refers to files on {listOf(refusedHosts, "and")}, which were not fetched.
    </Notice>
  );
}

/** Says when what is shown of a source is not its latest text, or is not backed by a running server. */
export function SourceNotice({ sourceId }: { sourceId: string }) {
  const source = useSource(sourceId);
  const connected = useProxy(({ status }) => status === "connected");
  if (source?.status !== "ready" || !connected) return null;
  const { origin, link, problem } = source;
  const isLocal = origin.demo !== undefined || "program" in origin;
  const verb = isLocal
    ? link === "none"
      ? "Start"
      : "Start again"
    : origin.kind === "mcp-http"
      ? "Connect"
      : "Read again";
  const actions = <SourceActions source={source} label={verb} size="sm" />;
  if (problem !== undefined) {
    return (
      <Notice tone="danger" className={STRIP} action={actions}>
        {withoutLastWords(problem)} <span className="text-muted">What was last read is shown.</span>{" "}
        {isLocal && <Target source={source} />}
      </Notice>
    );
  }
  if (link === "opening") {
    return (
      <Notice tone="neutral" className={STRIP}>
        Opening it again… <Target source={source} />
      </Notice>
    );
  }
  if (link !== "none" || origin.kind === "file" || (origin.kind === "text" && !origin.demo)) {
    return <HostsNotice source={source} />;
  }
  return (
    <Notice className={STRIP} action={actions}>
      {isLocal ? "Not running. " : origin.kind === "mcp-http" ? "Not connected. " : ""}
      This is the copy from your last visit. <Target source={source} />
    </Notice>
  );
}
