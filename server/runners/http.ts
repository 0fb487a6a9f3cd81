import type { IncomingMessage } from "node:http";
import { base64Of } from "../../app/core/call/encode.ts";
import { failedReply } from "../../app/core/call/failure.ts";
import type { HttpRequest } from "../../app/core/call/model.ts";
import type { Finding } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import { isEventStream, isJsonLines } from "../../app/core/text/media-type.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";
import { collect, tooLarge } from "./collect.ts";
import { encodeBody } from "./http-body.ts";
import { contentOf, exchange, headerOf, headersOf, type Outgoing, withHeader } from "./http-exchange.ts";
import { accessToken, forgetToken } from "./http-token.ts";
import { explainNetworkFailure } from "./network-failure.ts";
import type { RunContext } from "./run.ts";

export async function runHttp(request: HttpRequest, context: RunContext): Promise<RawReply> {
  const outgoing = await outgoingOf(request, context);
  const chunks: Buffer[] = [];
  try {
    const response = await exchange(outgoing, context.signal);
    const { statusCode: status = 0, statusMessage: statusText = "" } = response;
    if (status === 401 && request.grant) forgetToken(request.grant);
    const mediaType = response.headers["content-type"] ?? "";
    const isStream = context.streamMs !== undefined && (isEventStream(mediaType) || isJsonLines(mediaType));
    if (isStream) await collectFor(context.streamMs ?? 0, response, chunks, isEventStream(mediaType));
    else if (status !== 101) await collect(await contentOf(response), chunks);
    // A body that has no length ends when the socket does, also when Cancel closed it.
    context.signal.throwIfAborted();
    const head = { status, statusText, headers: headersOf(response), findings: redirectNote(response) };
    return { head: { kind: "http", ...head }, body: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof Problem) return tooLarge(error, chunks);
    return failedReply(explainNetworkFailure(error, request.url), Buffer.concat(chunks));
  }
}

/** Listens to a stream for a while. An item that the cut left unfinished is dropped. */
async function collectFor(milliseconds: number, response: IncomingMessage, chunks: Buffer[], hasEvents: boolean) {
  const cut = new Error("The stream was cut.");
  const timer = setTimeout(() => response.destroy(cut), milliseconds);
  try {
    await collect(await contentOf(response), chunks);
  } catch (error) {
    if (error !== cut) throw error;
    const all = Buffer.concat(chunks.splice(0));
    const ends = (hasEvents ? ["\n\n", "\n\r\n"] : ["\n"]).map((end) =>
      all.includes(end) ? all.lastIndexOf(end) + end.length : 0,
    );
    chunks.push(all.subarray(0, Math.max(...ends)));
  } finally {
    clearTimeout(timer);
  }
}

async function outgoingOf(request: HttpRequest, { signal, files, onSecret }: RunContext): Promise<Outgoing> {
  const { method, url, basic, grant } = request;
  let { headers } = request;
  const body = request.body && (await encodeBody(request.body, headerOf(headers, "content-type") ?? "", files));
  if (body) headers = withHeader(headers, "Content-Type", body.type);
  if (basic) headers = withHeader(headers, "Authorization", `Basic ${base64Of(`${basic.username}:${basic.password}`)}`);
  if (grant) {
    const token = await accessToken(grant, signal);
    onSecret(token);
    headers = withHeader(headers, "Authorization", `Bearer ${token}`);
  }
  return { method, url, headers, body: body?.bytes };
}

function redirectNote({ statusCode = 0, headers: { location } }: IncomingMessage): Finding[] {
  if (!location || statusCode < 300 || statusCode >= 400) return [];
  return [
    {
      rule: "redirect-not-followed",
      severity: "info",
      message: `The server redirects to ${location}.`,
      hint: "Redirects are not followed, so that credentials reach only the server that they were entered for.",
    },
  ];
}
