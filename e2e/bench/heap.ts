import type { CDPSession, Page } from "@playwright/test";

type Usage = { usedSize: number; backingStorageSize?: number };

/** Buffers and large strings lie outside the heap proper, and count too. */
const bytesOf = ({ usedSize, backingStorageSize = 0 }: Usage) => usedSize + backingStorageSize;

/** Bytes that the page and all of its workers hold after a garbage collection. */
export async function heapOf(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  const workers: string[] = [];
  session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
    if (targetInfo.type === "worker") workers.push(sessionId);
  });
  await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  const ended = new Set<string>();
  session.on("Target.detachedFromTarget", ({ sessionId }) => ended.add(sessionId));
  if (workers.length !== page.workers().length) throw new Error("The heap of some workers cannot be read.");

  await session.send("HeapProfiler.collectGarbage");
  let bytes = bytesOf(await session.send("Runtime.getHeapUsage"));
  for (const worker of workers) {
    try {
      await sendTo(session, worker, "HeapProfiler.collectGarbage");
      bytes += bytesOf(await sendTo<Usage>(session, worker, "Runtime.getHeapUsage"));
    } catch (error) {
      // A worker that has finished its job meanwhile holds nothing.
      if (!ended.has(worker)) throw error;
    }
  }
  return bytes;
}

/** Playwright offers no session for a worker, so commands go through the page's. */
function sendTo<Result>(session: CDPSession, sessionId: string, method: string): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onMessage = (event: { sessionId: string; message: string }) => {
      const { id, result, error } = JSON.parse(event.message);
      if (event.sessionId !== sessionId || id !== 1) return;
      session.off("Target.receivedMessageFromTarget", onMessage);
      if (error) reject(new Error(error.message));
      else resolve(result);
    };
    session.on("Target.receivedMessageFromTarget", onMessage);
    session.on("Target.detachedFromTarget", (event) => event.sessionId === sessionId && reject(new Error("It ended.")));
    session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) }).catch(reject);
  });
}
