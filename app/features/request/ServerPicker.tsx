import { ChevronDown } from "lucide-react";
import type { CallSettings } from "../../core/call/model.ts";
import { chosenServer, variableNames } from "../../core/call/server.ts";
import { own } from "../../core/json/value.ts";
import type { HttpTool } from "../../core/model.ts";
import { chooseForSource } from "../../state/runs/settings.ts";
import { Input, Select } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Row } from "./Row.tsx";

type Props = { sourceId: string; tool: HttpTool; settings: CallSettings /** As resolved. */; origin?: string };

export function ServerPicker({ sourceId, tool, settings, origin }: Props) {
  const server = chosenServer(tool, settings);
  const choose = (url: string | undefined) => chooseForSource(sourceId, { server: url });
  const setVariable = (name: string, value: string) =>
    chooseForSource(sourceId, { variables: { ...settings.variables, [name]: value } });
  const described = tool.servers.map((each, at) => ({
    label: [each.url || "/", each.description].filter(Boolean).join(" · "),
    checked: each === server,
    onSelect: () => choose(at === 0 ? undefined : each.url),
  }));
  const first = tool.servers[0]?.url ?? "";
  const namesHost = /\/\/|^\{/.test(first);
  return (
    <>
      <Row label="Server" title={server.description}>
        <Input
          mono
          aria-label="Server URL"
          placeholder={namesHost ? first : (origin ?? "http://localhost:8080")}
          value={settings.server ?? (namesHost ? first : "")}
          onChange={(event) => choose(event.target.value)}
        />
        {described.length > 1 && <Menu icon={ChevronDown} label="Described servers" items={described} />}
      </Row>
      {variableNames(server).map((name) => {
        const variable = own(server.variables, name);
        const control = {
          "aria-label": `Server variable ${name}`,
          value: own(settings.variables, name) ?? variable?.default ?? "",
          onChange: (event: { target: { value: string } }) => setVariable(name, event.target.value),
        };
        return (
          <Row key={name} label={`{${name}}`} title={variable?.description}>
            {variable?.enum ? (
              <Select {...control}>
                {[...new Set([...variable.enum, control.value])].map((value) => (
                  <option key={value}>{value}</option>
                ))}
              </Select>
            ) : (
              <Input mono {...control} />
            )}
          </Row>
        );
      })}
    </>
  );
}
