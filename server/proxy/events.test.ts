import { expect, test } from "vitest";
import { EventBus } from "./events.ts";

const numbersOf = async (stream: ReturnType<EventBus["after"]>) =>
  (await stream.next()).value?.map(({ number }: { number: number }) => number);

test("a reader resumes after its last event, waits for the next, and leaves on abort", async () => {
  const bus = new EventBus();
  const left = new AbortController();
  for (let count = 0; count < 3; count++) bus.emit({ type: "sources" });
  const stream = bus.after(1, left.signal);
  expect(await numbersOf(stream)).toEqual([2, 3]);
  const next = numbersOf(stream);
  bus.emit({ type: "sources" });
  expect(await next).toEqual([4]);
  const last = stream.next();
  left.abort();
  expect((await last).done).toBe(true);
});

test("a flood keeps only its end", async () => {
  const bus = new EventBus();
  for (let count = 0; count < 20_000; count++) bus.emit({ type: "sources" });
  const numbers = await numbersOf(bus.after(0, new AbortController().signal));
  expect([numbers.length, numbers.at(-1)]).toEqual([5_000, 20_000]);
});
