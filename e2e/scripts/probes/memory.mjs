// Preloaded into a program run with --expose-gc: it answers each byte on a loopback socket with the memory in use.
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const socket = connect(Number(process.env.PROBE_PORT), "127.0.0.1").unref();
socket.on("data", async () => {
  // Buffers and finalizers are released only some time after a collection.
  for (let round = 0; round < 3; round += 1) {
    globalThis.gc();
    await sleep(200);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  socket.write(String(heapUsed + arrayBuffers));
});
