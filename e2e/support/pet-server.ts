import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test as base } from "./test.ts";

type Arrival = { url: string; headers: IncomingHttpHeaders; body: string };

/** `name` is what it calls every pet; anything but a string breaks its promise. */
type PetServer = { origin: string; arrivals: Arrival[]; name: unknown };

const pet = { type: "object", required: ["name"], properties: { name: { type: "string" } } };
const login = { type: "object", properties: { password: { type: "string", format: "password" } } };
const photo = { type: "object", properties: { photo: { type: "string", format: "binary" } } };

/** It names no server. */
export const PETS = {
  openapi: "3.1.0",
  info: { title: "Pets", version: "1" },
  paths: {
    "/pets": {
      post: {
        operationId: "addPet",
        security: [{ key: [] }, { basic: [] }],
        requestBody: {
          required: true,
          content: { "application/json": { schema: login }, "multipart/form-data": { schema: photo } },
        },
        responses: { 200: { description: "The pet.", content: { "application/json": { schema: pet } } } },
      },
    },
  },
  components: {
    securitySchemes: { key: { type: "apiKey", in: "query", name: "key" }, basic: { type: "http", scheme: "basic" } },
  },
};

/** Adds a loopback server that echoes each request in its reply, secrets and all. */
export const test = base.extend<{ pets: PetServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  pets: async ({}, use) => {
    const pets: PetServer = { origin: "", arrivals: [], name: "Rex" };
    const server = createServer(async (request, response) => {
      if (request.url === "/pets.json") return void response.end(JSON.stringify(PETS));
      const echo = { url: request.url ?? "", headers: request.headers, body: await text(request) };
      pets.arrivals.push(echo);
      response.setHeader("content-type", "application/json").end(JSON.stringify({ name: pets.name, echo }));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    pets.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await use(pets);
    server.close().closeAllConnections();
  },
});
