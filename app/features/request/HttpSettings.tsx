import type { Schemes } from "../../core/call/credentials.ts";
import { curlCommand } from "../../core/call/curl.ts";
import type { CallSettings, HttpRequest } from "../../core/call/model.ts";
import { serverUrl } from "../../core/call/server.ts";
import type { Content, HttpTool } from "../../core/model.ts";
import { bindingOf } from "../../core/secrets/bound.ts";
import { MASK } from "../../core/secrets/mask.ts";
import { preferJson } from "../../core/text/media-type.ts";
import { chooseForTool } from "../../state/runs/settings.ts";
import { useBound } from "../../state/secrets.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Select } from "../../ui/inputs.tsx";
import { CommandText, USER_SHELL } from "./CommandText.tsx";
import { Credentials } from "./Credentials.tsx";
import { HeaderRows } from "./HeaderRows.tsx";
import { Row } from "./Row.tsx";
import { Section } from "./Section.tsx";
import { ServerPicker } from "./ServerPicker.tsx";

type Props = {
  sourceId: string;
  tool: HttpTool;
  schemes: Schemes;
  settings: CallSettings;
  shown?: HttpRequest;
  error?: string;
};

function originOf(tool: HttpTool, settings: CallSettings): string | undefined {
  try {
    return bindingOf(serverUrl(tool, settings));
  } catch {
    // The request's own error says what the server lacks.
    return undefined;
  }
}

export function HttpSettings({ sourceId, tool, schemes, settings, shown, error }: Props) {
  const origin = originOf(tool, settings);
  const bound = useBound(origin);
  const curl = shown && curlCommand(shown, USER_SHELL);
  return (
    <>
      <div className="flex flex-col gap-1.5">
        <ServerPicker sourceId={sourceId} tool={tool} settings={settings} origin={origin} />
        <MediaPicker
          label="Body type"
          contents={tool.body?.contents ?? []}
          value={settings.mediaType}
          onChange={(mediaType) => chooseForTool(sourceId, tool.id, { mediaType })}
        />
        <MediaPicker
          label="Accept"
          contents={tool.outputs.filter(({ status = "" }) => !/^[45]/.test(status))}
          value={settings.accept ?? shown?.headers.find(([name]) => name === "Accept")?.[1]}
          onChange={(accept) => chooseForTool(sourceId, tool.id, { accept })}
        />
      </div>
      {origin && <Credentials tool={tool} schemes={schemes} origin={origin} bound={bound} />}
      {origin && <HeaderRows origin={origin} bound={bound} marks={settings.marks} />}
      <Section
        title="As curl"
        note={curl?.includes(MASK) ? "secrets are masked" : undefined}
        actions={curl && <CopyButton showLabel label="Copy as curl" text={curl} />}
      >
        <CommandText text={curl} error={error} />
      </Section>
    </>
  );
}

type MediaProps = { label: string; contents: Content[]; value?: string; onChange(mediaType: string): void };

function MediaPicker({ label, contents, value, onChange }: MediaProps) {
  const types = [...new Set(contents.flatMap(({ mediaType }) => mediaType ?? []))];
  const chosen = value ?? preferJson(contents)?.mediaType ?? "";
  if (types.length < 2) return null;
  return (
    <Row label={label}>
      <Select aria-label={label} value={chosen} onChange={(event) => onChange(event.target.value)}>
        {[...new Set([...types, chosen])].map((type) => (
          <option key={type}>{type}</option>
        ))}
      </Select>
    </Row>
  );
}
