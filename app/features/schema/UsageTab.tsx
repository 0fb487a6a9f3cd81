import type { ReactNode } from "react";
import type { Content, MtpArgument, MtpAuth, MtpTool } from "../../core/model.ts";
import { listOf, preview } from "../../core/text/phrases.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Markdown } from "../../ui/Markdown.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";

/** An MTP command as its program describes it. */
export function UsageTab({ sourceId, tool }: { sourceId: string; tool: MtpTool }) {
  const outline = useDocument(sourceId)?.outline;
  return (
    <ScrollRegion label="Usage" className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-3 text-xs/4.5">
      <Section title="Arguments" none={tool.args.length === 0 && "None."}>
        {tool.args.map((argument) => (
          <Argument key={argument.name} argument={argument} />
        ))}
      </Section>
      <Stream title="Standard input" stream={tool.stdin} tab="Input" />
      <Stream title="Standard output" stream={tool.outputs[0]} tab="Output" />
      <Section title="Examples" none={tool.examples.length === 0 && "None."}>
        {tool.examples.map(({ at, command, description, output }) => (
          <div key={at} className="space-y-1">
            {description && <Markdown text={description} className="text-muted" />}
            <pre className="code-block">
              {command}
              {output && <samp className="mt-1 block text-faint">{output}</samp>}
            </pre>
          </div>
        ))}
      </Section>
      <Auth own={tool.auth} shared={outline?.kind === "mtp" ? outline.auth : undefined} />
    </ScrollRegion>
  );
}

function Section({ title, none, children }: { title: string; none: string | false; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-1.5">
      <h3 className="section-title">{title}</h3>
      {none ? <p className="text-muted">{none}</p> : children}
    </section>
  );
}

function Argument({ argument }: { argument: MtpArgument }) {
  const { name, type, required, description, values } = argument;
  return (
    <div>
      <p className="wrap-anywhere flex flex-wrap items-center gap-x-1.5">
        <code>{name}</code> <code className="text-type">{type}</code>
        {required && <span className="text-2xs text-muted">required</span>}
        {argument.default !== undefined && <Badge>default {preview(argument.default)}</Badge>}
        {values && <code className="text-string">{values.map((value) => preview(value)).join(" | ")}</code>}
      </p>
      {description && <Markdown text={description} className="text-muted" />}
    </div>
  );
}

function Stream({
  title,
  stream = {},
  tab,
}: {
  title: string;
  stream?: Content & { description?: string };
  tab: string;
}) {
  const { mediaType, description, schema = stream.itemSchema } = stream;
  return (
    <Section title={title} none={(mediaType ?? description ?? schema) === undefined && "Not described."}>
      <p>
        {mediaType && <code className="mr-1.5 text-type">{mediaType}</code>}
        <span className="text-faint">{schema === undefined ? "No schema." : `Its schema is under ${tab}.`}</span>
      </p>
      {description && <Markdown text={description} className="text-muted" />}
    </Section>
  );
}

function Auth({ own, shared }: { own: MtpTool["auth"]; shared?: MtpAuth }) {
  return (
    <Section title="Authentication" none={!own && !shared && "None."}>
      <p className="wrap-anywhere">
        {(own?.required ?? shared?.required) ? "Required." : "Not required."}
        {shared?.envVar && (
          <>
            {" "}
            The token goes in <code>{shared.envVar}</code>.
          </>
        )}
        {own && own.scopes.length > 0 && ` Scopes: ${listOf(own.scopes, "and", Infinity)}.`}
      </p>
      {shared?.providers.map(({ id, displayName, type, instructions }) => (
        <div key={id}>
          <p>
            {displayName ?? id} {type && <Badge>{type}</Badge>}
          </p>
          {instructions && <Markdown text={instructions} className="text-muted" />}
        </div>
      ))}
    </Section>
  );
}
