import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { CALLBACK_PATH, Callbacks } from "./callbacks.ts";
import type { SignInAgent } from "./model.ts";

/** Receives the callback on a loopback port of its own, which keeps the process alive only while it is awaited. */
export async function loopbackAgent(visit: (url: string) => Promise<unknown>): Promise<SignInAgent> {
  const { createServer } = await import("node:http");
  const callbacks = new Callbacks();
  const server = createServer((request, response) => {
    const { status, text } = callbacks.answer(new URLSearchParams(request.url?.split("?")[1]));
    response.writeHead(status, { "content-type": "text/plain; charset=utf-8", connection: "close" }).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref().on("connection", (socket) => socket.unref());
  return {
    redirectUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`,
    credentials: {},
    async authorize(url, state, signal) {
      server.ref();
      const [query] = await Promise.all([callbacks.wait(state, signal), visit(url)]).finally(() => server.unref());
      return query;
    },
  };
}
