// A source has one sweep at a time. It belongs to the proxy, so a page can leave it and come back.
import { Hono } from "hono";
import { Problem } from "../../../app/core/problem.ts";
import { isMcpOrigin } from "../../../app/core/wire/origin.ts";
import { SWEEP_PARTS, type SweepJob } from "../../../app/core/wire/sweep.ts";
import type { ProxyContext } from "../context.ts";
import { SweepRun } from "../sweep-run.ts";

export function sweepRoutes({ sources }: ProxyContext): Hono {
  const sweeps = new Map<string, SweepRun>();
  return new Hono()
    .post("/sweeps/:source", async (context) => {
      const id = context.req.param("source");
      const form = await context.req.formData();
      const [text, files] = [form.get("text"), form.get("files")].map((part) =>
        part instanceof Blob ? part.slice() : undefined,
      );
      const job: SweepJob = JSON.parse(String(form.get("job")));
      if (!text) throw new Problem("The source's text was not attached.");
      if (isMcpOrigin(job.origin)) await sources.opened(id);
      if (sweeps.get(id)?.status.state === "running") throw new Problem("A sweep of this source is under way.");
      sweeps.get(id)?.close();
      sweeps.set(id, new SweepRun(id, sources, { job, text, files }));
      return context.body(null, 202);
    })
    .get("/sweeps/:source", (context) => context.json(sweeps.get(context.req.param("source"))?.status ?? null))
    .get("/sweeps/:source/:part", (context) => {
      const name = SWEEP_PARTS.find((each) => each === context.req.param("part"));
      const part = name && sweeps.get(context.req.param("source"))?.parts[name];
      return context.body(part ? part.stream() : "", 200, { "content-type": "application/octet-stream" });
    })
    .post("/sweeps/:source/more", async (context) => {
      const more = await context.req.json();
      return context.json(sweeps.get(context.req.param("source"))?.goOn(more) ?? false);
    })
    .post("/sweeps/:source/cancel", (context) => {
      sweeps.get(context.req.param("source"))?.cancel();
      return context.body(null, 204);
    })
    .delete("/sweeps/:source", (context) => {
      sweeps.get(context.req.param("source"))?.close();
      sweeps.delete(context.req.param("source"));
      return context.body(null, 204);
    });
}
