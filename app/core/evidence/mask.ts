import type { Tool } from "../model.ts";
import { headerSecrets } from "../secrets/headers.ts";
import type { Masker } from "../secrets/masker.ts";
import { viewOf } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { contractFor } from "../verdict/contract.ts";
import type { Exchange } from "./exchange.ts";

/** The masker learns the secrets of the whole request, since a reply may echo them. */
export function maskedArguments(masker: Masker, exchange: Omit<Exchange, "time">, source: Source, tool?: Tool) {
  const { http, request, argumentsText } = exchange;
  if (request) masker.learn(headerSecrets(request.headers));
  for (const text of [http?.url, request?.text]) if (text) masker.text(text);
  return (
    argumentsText && tool && masker.arguments(argumentsText, tool, viewOf(source, { tool: tool.id, side: "input" }))
  );
}

/** A call and its reply as they may be recorded. */
export function maskExchange(masker: Masker, exchange: Exchange, source: Source, tool?: Tool): Exchange {
  const { http, verdict } = exchange;
  const sent = maskedArguments(masker, exchange, source, tool);
  const reply = masker.reply(exchange, tool && contractFor(source, { tool: tool.id }, exchange.head));
  return {
    ...exchange,
    ...reply,
    request: undefined,
    // Again, for what the reply has shown to be secrets.
    http: http && { ...http, url: masker.text(http.url) },
    argumentsText: sent && masker.known(sent),
    verdict: verdict && { ...verdict, summary: verdict.summary && masker.words(verdict.summary) },
  };
}
