import { REVISIONS } from "../../core/mcp/messages.ts";
import { hasProxy } from "../../state/proxy/proxy.ts";
import { Field, Input, Select, Textarea } from "../../ui/inputs.tsx";
import { type Fields, kindOf, type NO_FIELDS } from "./form-fields.ts";

type Props = { fields: Fields; onChange(change: Partial<Fields>): void };

/** The fields that apply to the kind of target that has been typed. */
export function TargetOptions({ fields, onChange }: Props) {
  const kind = kindOf(fields);
  const bind = (name: keyof typeof NO_FIELDS) => ({
    value: fields[name],
    onChange: (event: { target: { value: string } }) => onChange({ [name]: event.target.value }),
  });
  const secret = { type: "password", autoComplete: "new-password" };
  const isProgram = kind === "mcp-stdio" || kind === "mtp";
  return (
    <div className="grid grid-cols-2 gap-3">
      {isProgram && (
        <>
          <Field label="Environment variables" hint="One on each line. Values are never stored." className="col-span-2">
            <Textarea mono rows={2} placeholder="API_KEY=value" {...bind("variables")} />
          </Field>
          <Field label="Working folder">
            <Input mono placeholder="Where Outshape was started" {...bind("cwd")} />
          </Field>
        </>
      )}
      {kind === "url" && (
        <>
          <Field label="Headers" hint="One on each line. They go to this origin only." className="col-span-2">
            <Textarea mono rows={2} placeholder="X-Api-Key: value" {...bind("headers")} />
          </Field>
          <Field label="Bearer token">
            <Input mono {...secret} {...bind("token")} />
          </Field>
        </>
      )}
      {kind === "file" && (
        <Field label="Folder that it may read">
          <Input mono placeholder="Its git repository" {...bind("root")} />
        </Field>
      )}
      {(kind === "url" || kind === "file") && (
        <Field label="Other hosts that it may fetch from">
          <Input mono placeholder="schemas.example.com" {...bind("hosts")} />
        </Field>
      )}
      {(kind === "url" || kind === "mcp-stdio") && (
        <Field label="MCP revision">
          <Select {...bind("protocol")}>
            <option value="">The newest that it speaks</option>
            {REVISIONS.map((revision) => (
              <option key={revision}>{revision}</option>
            ))}
          </Select>
        </Field>
      )}
      {(kind === "url" || kind === "mcp-stdio") && (
        <Field label="MCP roots" hint="Folders that the server is told to work in, one on each line.">
          <Textarea mono rows={1} className="field-sizing-content" placeholder="None are offered" {...bind("roots")} />
        </Field>
      )}
      {kind === "url" && (
        <>
          <Field label="OAuth scope">
            <Input mono placeholder="What the server asks for" {...bind("scope")} />
          </Field>
          <Field label="OAuth client ID">
            <Input mono placeholder="Registered when you sign in" {...bind("clientId")} />
          </Field>
          <Field label="OAuth client secret">
            <Input mono {...secret} {...bind("clientSecret")} />
          </Field>
        </>
      )}
      {hasProxy && (
        <Field label="Overlays" hint="Paths of OpenAPI Overlays, one on each line." className="col-span-2">
          <Textarea mono rows={1} placeholder="fit.overlay.yaml" {...bind("overlays")} />
        </Field>
      )}
    </div>
  );
}
