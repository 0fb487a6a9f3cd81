import { useState } from "react";
import { lacksSecrets, type SourceOrigin } from "../../core/wire/origin.ts";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { requestSource } from "../../state/sources/open.ts";
import { type OpenSource, useSource } from "../../state/sources/sources.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";
import { targetOf } from "./form-fields.ts";

const EditSourceDialog = lazyPart(async () => (await import("./EditSourceDialog.tsx")).EditSourceDialog);

/** The rules of masking are too large for the first script. */
const MaskedTarget = lazyPart(async () => {
  const { withoutSecrets } = await import("../../core/wire/origin-secrets.ts");
  return ({ origin }: { origin: SourceOrigin }) => targetOf(withoutSecrets(origin));
});

/** What a click beside it will start or fetch. */
export function Target({ source: { origin } }: { source: OpenSource }) {
  if (origin.demo || origin.kind === "text") return null;
  const variables = "program" in origin ? Object.keys(origin.program.env ?? {}) : [];
  return (
    <span className="wrap-anywhere">
      <code className="font-mono text-ink text-xs">
        {origin.kind === "file" ? origin.path : <MaskedTarget origin={origin} />}
      </code>
      {"program" in origin && origin.program.cwd && <span className="text-muted"> in {origin.program.cwd}</span>}
      {variables.length > 0 && <span className="text-muted"> with {variables.join(", ")}</span>}
    </span>
  );
}

/** Where a source comes from, for its overview. */
export function SourcePlace({ sourceId }: { sourceId: string }) {
  const source = useSource(sourceId);
  if (!source) return null;
  return source.origin.kind === "text" && !source.origin.demo ? source.origin.name : <Target source={source} />;
}

/** Opens the source again as it stands, or after editing. Secrets that were not kept are asked for first. */
export function SourceActions({ source, label, size }: { source: OpenSource; label: string; size?: "sm" }) {
  const [editing, setEditing] = useState(false);
  const { origin } = source;
  if (origin.kind === "text" && !origin.demo) return null;
  const incomplete = lacksSecrets(origin);
  return (
    <>
      {hasProxy && !origin.demo && (
        <Button size={size} variant={incomplete ? "primary" : "secondary"} onClick={() => setEditing(true)}>
          {incomplete ? "Enter secrets" : "Edit"}
        </Button>
      )}
      {!incomplete && (
        <Button size={size} variant="primary" onClick={() => requestSource(origin).catch(notifyError)}>
          {label}
        </Button>
      )}
      {editing && <EditSourceDialog source={source} onClose={() => setEditing(false)} />}
    </>
  );
}
