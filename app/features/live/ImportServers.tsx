import { FolderOpen } from "lucide-react";
import { useRef, useState } from "react";
import type { FoundConfig } from "../../core/mcp/client-config.ts";
import { findConfigs, readConfig } from "../../state/live/import.ts";
import { useQuery } from "../../state/query.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Field, Input, Textarea } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { useAttempt } from "../start/useAttempt.ts";
import { ImportRow } from "./ImportRow.tsx";

/** Lists the servers of the user's MCP clients. Nothing starts before a click beside its command. */
export function ImportServers({ onClose }: { onClose: () => void }) {
  const found = useQuery(findConfigs, []);
  const [text, setText] = useState("");
  const [folder, setFolder] = useState("");
  const [wasChosen, setWasChosen] = useState(false);
  // A browser hands over a file's text, but never says where the file is.
  const lacksFolder = wasChosen && folder.trim() === "" && text.includes("{workspaceFolder");
  const given = useQuery(
    () => (text.trim() === "" || lacksFolder ? undefined : readConfig(text, folder.trim())),
    [text, folder, lacksFolder],
  );
  const picker = useRef<HTMLInputElement>(null);
  const { problem, attempt } = useAttempt();
  const configs = [...(given.value ? [given.value] : []), ...(found.value ?? [])];

  async function choose(file: File | undefined) {
    if (!file) return;
    setText(await file.text());
    setFolder("");
    setWasChosen(true);
  }

  return (
    <Dialog title="Import MCP servers" onClose={onClose}>
      <Field
        label="Paste a config of Claude Desktop, Claude Code, Cursor or VS Code, or its path"
        error={problem ?? given.error}
      >
        <Textarea
          mono
          rows={3}
          placeholder='{ "mcpServers": { … } }'
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Button icon={FolderOpen} className="self-start" onClick={() => picker.current?.click()}>
        Choose a file
      </Button>
      <input ref={picker} type="file" hidden onChange={({ target }) => attempt(() => choose(target.files?.[0]))} />
      {text.includes("{") && (
        <Field
          label="Its project's folder"
          hint={
            lacksFolder
              ? "This file refers to its folder, which a browser does not tell. Enter it to see the servers."
              : undefined
          }
        >
          <Input
            mono
            placeholder={lacksFolder ? undefined : "Where Outshape was started"}
            value={folder}
            onChange={(event) => setFolder(event.target.value)}
          />
        </Field>
      )}
      {found.pending && <Spinner />}
      {found.error && <Notice tone="danger">{found.error}</Notice>}
      {found.value?.length === 0 && configs.length === 0 && (
        <p className="text-muted text-xs">No server is set up in those clients' usual files on this machine.</p>
      )}
      {configs.map((config) => (
        <Config key={config.path ?? text} config={config} onStarted={onClose} />
      ))}
    </Dialog>
  );
}

function Config({
  config: { client, path, servers, problem },
  onStarted,
}: {
  config: FoundConfig;
  onStarted: () => void;
}) {
  return (
    <section aria-label={`${client} ${path ?? ""}`.trim()} className="flex flex-col gap-1.5">
      <h3 className="flex items-baseline gap-2">
        <span className="shrink-0 font-medium">{client}</span>
        <span title={path} className="truncate font-mono text-2xs text-faint">
          {path}
        </span>
      </h3>
      {problem && <Notice tone="warning">{problem}</Notice>}
      {!problem && servers.length === 0 && (
        <Notice tone="warning">It lists no server under "mcpServers" or "servers".</Notice>
      )}
      <ul className="divide-y rounded-md border empty:hidden">
        {servers.map((server) => (
          <ImportRow key={`${server.project} ${server.name}`} server={server} onStarted={onStarted} />
        ))}
      </ul>
    </section>
  );
}
