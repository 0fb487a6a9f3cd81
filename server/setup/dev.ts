// `npm run dev`: the real proxy, guard included, with Vite serving the page from its sources on the same port.
import { createServer } from "vite";
import { markAsProxied } from "../proxy/page.ts";
import { startProxy } from "../proxy/start.ts";

const { address } = await startProxy({
  port: process.env.PORT === undefined ? undefined : Number(process.env.PORT),
  async pageOf(server) {
    const vite = await createServer({
      // Vite lets any page on localhost read from it unless told otherwise.
      server: { middlewareMode: true, hmr: { server }, cors: false },
      plugins: [{ name: "outshape-proxy", transformIndexHtml: (html) => markAsProxied(html) }],
    });
    return vite.middlewares;
  },
});

console.log(`Outshape is at ${address}`);
