// Runs belong to the proxy, by id, so that a page can leave one and come back to it.
import { type Context, Hono } from "hono";
import type { Call, RunEnd } from "../../../app/core/call/model.ts";
import { filesOf } from "../../../app/core/call/values.ts";
import { Problem } from "../../../app/core/problem.ts";
import type { RawReply } from "../../../app/core/verdict/model.ts";
import { runCall } from "../../runners/run.ts";
import type { ProxyContext } from "../context.ts";

type Run = { cancel: AbortController; secrets: string[]; reply: Promise<RawReply>; expiry?: NodeJS.Timeout };

/** A browser has six connections for all its requests, so none is held for long. */
const LONGEST_WAIT_MS = 1000;
/** How long a reply waits for a page that has gone, and how many wait at most. */
const UNCOLLECTED_MS = 10 * 60_000;
const MOST_UNCOLLECTED = 50;

export function runRoutes({ sources, events }: ProxyContext): Hono {
  const runs = new Map<string, Run>();

  function runOf({ req }: Context): Run {
    const run = runs.get(req.param("id") ?? "");
    if (!run)
      throw new Problem(
        "The proxy no longer has this run; it may have been restarted. The call may have had its effect.",
      );
    return run;
  }

  function forget(id: string): void {
    clearTimeout(runs.get(id)?.expiry);
    runs.get(id)?.cancel.abort();
    runs.delete(id);
  }

  function start(id: string, source: string, call: Call, attached: Blob[]): void {
    if (runs.has(id)) throw new Problem("A run with this id has been started already.");
    const cancel = new AbortController();
    const secrets = [...call.secrets];
    const reply = runCall(call, {
      signal: cancel.signal,
      async files(name) {
        const file = attached[filesOf(call).indexOf(name)];
        if (!file) throw new Problem("A file that the arguments name was not attached.");
        return new Uint8Array(await file.arrayBuffer());
      },
      onSecret: (secret) => secrets.push(secret),
      connection: async () => (await sources.opened(source)).connection,
      onProgress: (progress) => events.emit({ type: "progress", run: id, ...progress }),
    });
    const run: Run = { cancel, secrets, reply };
    runs.set(id, run);
    reply.then(() => {
      if (runs.get(id) !== run) return;
      run.expiry = setTimeout(forget, UNCOLLECTED_MS, id).unref();
      const ended = [...runs].filter(([, { expiry }]) => expiry);
      for (const [old] of ended.slice(0, -MOST_UNCOLLECTED)) forget(old);
    });
  }

  return new Hono()
    .post("/runs/:id", async (context) => {
      const form = await context.req.formData();
      const attached = form.getAll("file").filter((entry) => typeof entry !== "string");
      start(context.req.param("id"), String(form.get("source")), JSON.parse(String(form.get("call"))), attached);
      return context.body(null, 202);
    })
    .get("/runs/:id", async (context) => {
      const { reply, secrets } = runOf(context);
      const ended = await soon(reply);
      return context.json(ended ? ({ head: ended.head, secrets } satisfies RunEnd) : null);
    })
    .get("/runs/:id/body", async (context) => {
      const { body } = await runOf(context).reply;
      // Never the server's own type: these bytes must not be taken for a page of this origin.
      return context.body(body as Uint8Array<ArrayBuffer>, 200, { "content-type": "application/octet-stream" });
    })
    .post("/runs/:id/cancel", (context) => {
      runOf(context).cancel.abort();
      return context.body(null, 204);
    })
    .delete("/runs/:id", (context) => {
      forget(context.req.param("id"));
      return context.body(null, 204);
    });
}

function soon<T>(work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_WAIT_MS, undefined);
    work.then(resolve).finally(() => clearTimeout(timer));
  });
}
