// The thread on which the proxy runs a sweep for the page.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../app/core/problem.ts";
import { type FromThread, serveSweep } from "../proxy/sweep-thread.ts";

const port = parentPort;
if (port) {
  serveSweep(port, workerData).catch((error) =>
    port.postMessage({ type: "failed", problem: messageOf(error) } satisfies FromThread),
  );
}
