// Sends a recorded sweep's requests, and does nothing with the replies. Usage: node bare-requests.mjs FILE AT-ONCE HEADERS
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";

const [file, atOnce, headers] = process.argv.slice(2);
const queue = JSON.parse(readFileSync(file, "utf8"));

async function send() {
  for (let next = queue.shift(); next; next = queue.shift()) {
    const [reply] = await once(
      request(next.url, { method: next.method, headers: JSON.parse(headers) }).end(),
      "response",
    );
    await buffer(reply);
  }
}
await Promise.all(Array.from({ length: Number(atOnce) }, send));
console.log("All sent.");
