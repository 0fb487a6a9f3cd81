import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { textOf } from "../../../app/core/mcp/skim.ts";
import { isRunning } from "../../../e2e/fixtures/mcp/listen.ts";
import { Monitors } from "./monitors.ts";
import { rawTarget, resultIn } from "./testing/servers.ts";

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

function memoryInUse(): number {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

it("leaves no process and keeps no memory after 200 connections and 2,000 calls", { timeout: 300_000 }, async () => {
  const monitors = new Monitors(() => {}, "http://127.0.0.1");
  const target = await rawTarget();
  const pids: number[] = [];

  async function visit(source: string): Promise<void> {
    const connection = await monitors.connect(source, target, {});
    await connection.listText();
    for (let call = 0; call < 10; call += 1) {
      expect(resultIn(await connection.call("large", '{"size":20000}')).content).toHaveLength(1);
    }
    pids.push(Number(/process (\d+)/.exec(textOf(monitors.of(source).traffic.bytesOf(1)))?.[1]));
    await connection.close();
    monitors.forget(source);
  }
  const visits = async (count: number) => {
    for (let done = 0; done < count; done += 4) await Promise.all(["a", "b", "c", "d"].map(visit));
  };

  await visits(40);
  const before = memoryInUse();
  await visits(160);
  // The replies in between come to 32 MB.
  await expect.poll(() => memoryInUse() - before).toBeLessThan(2 * 2 ** 20);
  expect([new Set(pids).size, pids.filter(isRunning)]).toEqual([200, []]);
});
