import { z } from "zod";
import { Problem } from "../../app/core/problem.ts";
import { DEMO_NAMES, type SourceRequest } from "../../app/core/wire/origin.ts";

const name = z.string().min(1);
const pairs = z.record(z.string(), z.string()).optional();
const program = z.object({ command: name, args: z.array(z.string()), cwd: name.optional(), env: pairs });
const url = z.url({ protocol: /^https?$/ });
const allowHosts = z.array(name).optional();
const roots = z.array(name).optional();
const protocol = name.optional();
const secrets = z.array(z.string()).optional();
const oauth = z.object({ clientId: name, clientSecret: name, scope: name }).partial().optional();

/** Without `text`, which would read the proxy's own standard input. */
const request: z.ZodType<SourceRequest> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("demo"), demo: z.enum(DEMO_NAMES) }),
  z.object({ kind: z.literal("file"), path: name, root: name.optional(), allowHosts }),
  z.object({ kind: z.literal("url"), url, headers: pairs, allowHosts, oauth, roots }),
  z.object({ kind: z.literal("mcp-http"), url, headers: pairs, protocol, oauth, secrets, roots }),
  z.object({ kind: z.literal("mcp-stdio"), program, protocol, secrets, roots }),
  z.object({ kind: z.literal("mtp"), program }),
]);

const common = z.object({ overlays: z.array(name), label: name, isTwin: z.boolean() }).partial();

export function parseSourceRequest(value: unknown): SourceRequest {
  const { data, error } = z.intersection(request, common).safeParse(value);
  if (!data) throw new Problem(`This source cannot be opened:\n${z.prettifyError(error)}`);
  return data;
}
