import { Hono } from "hono";
import { stream } from "hono/streaming";
import type { ProxyContext } from "../context.ts";

export function eventRoutes({ events }: ProxyContext): Hono {
  return new Hono().get("/events", (context) => {
    context.header("content-type", "text/event-stream");
    context.header("x-latest-event", String(events.latest));
    return stream(context, async (out) => {
      const left = new AbortController();
      out.onAbort(() => left.abort());
      await out.write(": open\n\n");
      for await (const entries of events.after(Number(context.req.query("after")) || 0, left.signal)) {
        await out.write(entries.map(({ number, data }) => `id: ${number}\ndata: ${data}\n\n`).join(""));
      }
    });
  });
}
