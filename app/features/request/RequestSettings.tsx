import { useQuery } from "../../state/query.ts";
import { prepareCall } from "../../state/runs/calls.ts";
import { originOf, useSettings } from "../../state/runs/settings.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { useTool } from "../../state/sources/tool.ts";
import { HttpSettings } from "./HttpSettings.tsx";
import { MtpSettings } from "./MtpSettings.tsx";
import { OriginVariables } from "./OriginVariables.tsx";

type Props = { sourceId: string; toolId: string; argumentsText: string };

/** All that shapes an HTTP or MTP call besides its arguments, and the request that comes of both. */
export function RequestSettings({ sourceId, toolId, argumentsText }: Props) {
  const document = useDocument(sourceId);
  const tool = useTool(sourceId, toolId);
  const settings = useSettings(sourceId, toolId);
  const { latest, error } = useQuery(
    async () => (await prepareCall(sourceId, toolId, argumentsText)).shown,
    [sourceId, toolId, argumentsText, settings, document?.revision],
  );
  const origin = originOf(sourceId);
  const outline = document?.outline;
  const shared = { sourceId, settings, error };
  return (
    <div key={`${sourceId} ${toolId}`} className="flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto p-3">
      {tool?.kind === "http" && outline?.kind === "openapi" && (
        <HttpSettings
          {...shared}
          tool={tool}
          schemes={outline.securitySchemes}
          shown={latest?.kind === "http" && !error ? latest : undefined}
        />
      )}
      {tool?.kind === "mtp" && outline?.kind === "mtp" && (
        <MtpSettings
          {...shared}
          tool={tool}
          auth={outline.auth}
          shown={latest?.kind === "mtp" && !error ? latest : undefined}
        />
      )}
      {origin && "program" in origin && <OriginVariables program={origin.program} />}
    </div>
  );
}
