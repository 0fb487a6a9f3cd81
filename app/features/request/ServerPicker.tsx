import type { CallSettings } from "../../core/call/model.ts";
import { chosenServer, variableNames } from "../../core/call/server.ts";
import { own } from "../../core/json/value.ts";
import type { HttpTool } from "../../core/model.ts";
import { chooseForSource } from "../../state/settings.ts";
import { Field, Input, Select } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Section } from "./Section.tsx";

type Props = { sourceId: string; tool: HttpTool; settings: CallSettings };

export function ServerPicker({ sourceId, tool, settings }: Props) {
  const server = chosenServer(tool, settings);
  const choose = (url: string | undefined) => chooseForSource(sourceId, { server: url });
  const setVariable = (name: string, value: string) =>
    chooseForSource(sourceId, { variables: { ...settings.variables, [name]: value } });
  const described = tool.servers.map((each, at) => ({
    label: each.description ? `${each.url} · ${each.description}` : each.url || "/",
    checked: each === server,
    onSelect: () => choose(at === 0 ? undefined : each.url),
  }));
  const first = tool.servers[0]?.url ?? "";
  const named = first.includes("//") || settings.address !== undefined;
  return (
    <Section
      title="Server"
      note={server.description}
      actions={
        (named || described.length > 1) &&
        described.length > 0 && <Menu showLabel label="Described servers" items={described} />
      }
    >
      <Input
        mono
        aria-label="Server URL"
        placeholder={
          named && first ? first : settings.address ? new URL(settings.address).origin : "http://localhost:8080"
        }
        value={settings.server ?? (named ? first : "")}
        onChange={(event) => choose(event.target.value)}
      />
      <div className="grid grid-cols-2 gap-2 empty:hidden">
        {variableNames(server).map((name) => {
          const variable = own(server.variables, name);
          const control = {
            value: own(settings.variables, name) ?? variable?.default ?? "",
            title: variable?.description,
            onChange: (event: { target: { value: string } }) => setVariable(name, event.target.value),
          };
          return (
            <Field key={name} label={name}>
              {variable?.enum ? (
                <Select {...control}>
                  {[...new Set([control.value, ...variable.enum])].map((value) => (
                    <option key={value}>{value}</option>
                  ))}
                </Select>
              ) : (
                <Input mono {...control} />
              )}
            </Field>
          );
        })}
      </div>
    </Section>
  );
}
