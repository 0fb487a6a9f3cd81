// What a stored record must look like to be used. Anything may have written to the data folder.
import * as z from "zod/mini";

const text = z.optional(z.string());
const texts = z.optional(z.record(z.string(), z.string()));
const pairs = z.array(z.tuple([z.string(), z.string()]));
const program = z.object({ command: z.string(), args: z.array(z.string()), cwd: text, env: texts });

const choices = z.object({
  server: text,
  variables: texts,
  program: z.optional(program),
  mediaType: text,
  accept: text,
  argv: z.optional(z.array(z.string())),
});

const bound = z.object({
  credentials: z.optional(z.record(z.string(), z.record(z.string(), z.string()))),
  headers: z.optional(pairs),
  env: z.optional(pairs),
  token: text,
});

const request = z.union([
  z.object({ kind: z.literal("http"), method: z.string(), url: z.string(), headers: pairs }),
  z.object({ kind: z.literal("mtp"), program }),
]);

const outcome = z.enum(["valid", "invalid", "unchecked", "tool-error", "failed"]);
const file = z.object({ as: z.string(), name: z.string(), size: z.number(), lastModified: z.number() });

const entry = z.object({
  id: z.string(),
  sourceId: z.string(),
  sourceName: z.string(),
  toolId: z.string(),
  startedAt: z.number().check(z.gte(0), z.lte(8e15)),
  destination: text,
  request: text,
  arguments: z.string(),
  sent: z.optional(z.object({ choices, bound, request: z.optional(request), files: z.array(file) })),
  end: z.optional(
    z.object({
      outcome,
      status: text,
      elapsedMs: z.optional(z.number()),
      bytes: z.number(),
      excerpt: z.string(),
      bodyStart: z.optional(z.number()),
    }),
  ),
});

const findings = z.array(
  z.object({ rule: z.string(), severity: z.enum(["error", "warning", "info"]), message: z.string() }),
);

const replyStart = z.intersection(
  z.object({ findings: z.optional(findings), verdict: z.optional(z.object({ outcome, findings })) }),
  z.union([
    z.object({ kind: z.literal("http"), status: z.number(), headers: pairs }),
    z.object({ kind: z.literal("mtp"), stderr: z.string() }),
    z.object({ kind: z.enum(["mcp", "pasted", "failed"]) }),
  ]),
);

const accepts = (shape: z.ZodMiniType) => (value: unknown) => shape.safeParse(value).success;

export const isChoices = accepts(choices);
export const isBound = accepts(bound);
export const isEntry = accepts(entry);
export const isReplyStart = accepts(replyStart);
