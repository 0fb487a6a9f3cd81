import { transferHandlers } from "comlink";
import { type Position, Problem } from "../core/problem.ts";

type Sent = { isError: boolean; value: { name?: string; message: string }; position?: Position };

/** Lets a `Problem` keep its class and position when it is thrown across comlink. Call it on both sides. */
export function carryProblems(): void {
  const plain = transferHandlers.get("throw");
  if (!plain) return;
  transferHandlers.set("throw", {
    canHandle: plain.canHandle,
    serialize(thrown) {
      const { value } = thrown as { value: unknown };
      const [sent, transfers] = plain.serialize(thrown);
      return [{ ...(sent as Sent), position: value instanceof Problem ? value.position : undefined }, transfers];
    },
    deserialize(sent) {
      const { isError, value, position } = sent as Sent;
      if (isError && value.name === "Problem") throw new Problem(value.message, position);
      return plain.deserialize(sent);
    },
  });
}
