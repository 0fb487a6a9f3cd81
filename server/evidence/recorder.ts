import { appendFileSync, closeSync } from "node:fs";
import type { Exchange } from "../../app/core/evidence/exchange.ts";
import { maskExchange } from "../../app/core/evidence/mask.ts";
import { exchangeLine, toolListLine } from "../../app/core/evidence/recording-lines.ts";
import type { Tool } from "../../app/core/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { Masker } from "../../app/core/secrets/masker.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { openRecording } from "../watch/recorder.ts";

export type ExchangeRecorder = {
  /** Masks the exchange first. Throws a `Problem` when the disk fails. */
  write(exchange: Exchange, of: { source: Source; tool?: Tool; secrets?: string[] }): void;
  close(): void;
};

/** `snapshot` is a live MCP server's tool list, with which the recording opens as a source. */
type Options = { server: string; snapshot?: string; masker?: Masker };

export function openExchangeRecorder(
  path: string,
  { server, snapshot, masker = new Masker() }: Options,
): ExchangeRecorder {
  const descriptor = openRecording(path, masker.text(server));
  // One write to a line, so that two processes can share a file.
  const append = (line: string) => {
    try {
      appendFileSync(descriptor, `${line}\n`);
    } catch (error) {
      throw new Problem(`Cannot record to ${path}: ${messageOf(error)}`);
    }
  };
  if (snapshot) append(toolListLine(masker.schema(snapshot)));
  return {
    write(exchange, { source, tool, secrets = [] }) {
      masker.learn(secrets);
      append(exchangeLine(maskExchange(masker, exchange, source, tool)));
    },
    close: () => closeSync(descriptor),
  };
}
