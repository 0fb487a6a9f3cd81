import type { IncomingMessage } from "node:http";
import type { Pair } from "../../app/core/call/model.ts";
import { Problem } from "../../app/core/problem.ts";
import { isEventStream } from "../../app/core/text/media-type.ts";
import { checkSize } from "../../app/core/wire/size.ts";
import { contentOf, exchange, withHeader } from "../runners/http-exchange.ts";
import { explainNetworkFailure } from "../runners/network-failure.ts";
import { readStream } from "./read.ts";

const MOST_REDIRECTS = 10;
/** How long a server may stay silent. A big file on a slow line takes as long as it needs. */
const SILENCE_MS = 30_000;

export type DownloadOptions = {
  /** The headers for one URL. It is asked again after each redirect, and throws to refuse that URL. */
  headersFor(url: URL): Record<string, string>;
  signal?: AbortSignal;
};

/** `bytes` is absent when the answer is no success, or is an event stream, which has no end. */
export type Download = { url: URL; status: number; statusText: string; bytes?: Uint8Array };

const HEADERS: Pair[] = [
  ["Accept", "application/json, application/yaml, */*;q=0.8"],
  ["Accept-Encoding", "gzip, br"],
];

const isSuccess = (status: number) => status >= 200 && status < 300;

/** Without the query and the user name, where secrets may be. */
const shownUrl = (url: URL): string => url.origin + url.pathname;

export const statusProblem = ({ url, status, statusText }: Download): Problem =>
  new Problem(
    isSuccess(status)
      ? `${shownUrl(url)} is an event stream, not a file.`
      : `${shownUrl(url)} answered ${`${status} ${statusText}`.trim()}.`,
  );

async function follow(
  start: URL,
  { headersFor }: DownloadOptions,
  signal: AbortSignal,
): Promise<[URL, IncomingMessage]> {
  let url = start;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    if (!/^https?:$/.test(url.protocol)) throw new Problem(`Only http and https can be fetched, not ${url.protocol}`);
    const headers = Object.entries(headersFor(url)).reduce((all, header) => withHeader(all, ...header), HEADERS);
    const response = await exchange({ method: "GET", url: url.origin + url.pathname + url.search, headers }, signal);
    const {
      statusCode: status = 0,
      headers: { location },
    } = response;
    if (!location || status < 300 || status > 399) return [url, response];
    response.destroy();
    url = new URL(location, url);
  }
  throw new Problem(`${shownUrl(start)} redirects more than ${MOST_REDIRECTS} times.`);
}

export async function download(start: URL, options: DownloadOptions): Promise<Download> {
  const own = new AbortController();
  const giveUp = () => own.abort(new Problem(`${shownUrl(start)} sent nothing for ${SILENCE_MS / 1000} s.`));
  const silence = setTimeout(giveUp, SILENCE_MS);
  const cancel = () => own.abort(options.signal?.reason);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", cancel);
  async function* watched(body: AsyncIterable<Uint8Array>) {
    for await (const chunk of body) {
      silence.refresh();
      yield chunk;
    }
  }
  try {
    const [url, response] = await follow(start, options, own.signal);
    const { statusCode: status = 0, statusMessage: statusText = "", headers } = response;
    if (!isSuccess(status) || isEventStream(headers["content-type"] ?? "")) return { url, status, statusText };
    checkSize(shownUrl(url), Number(headers["content-length"]));
    const bytes = await readStream(shownUrl(url), watched(await contentOf(response)));
    // A body that has no length ends when its socket does.
    own.signal.throwIfAborted();
    return { url, status, statusText, bytes };
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (own.signal.reason instanceof Problem) throw own.signal.reason;
    const { message, hint } = explainNetworkFailure(error, start);
    throw new Problem(hint ? `${message} ${hint}` : message);
  } finally {
    clearTimeout(silence);
    options.signal?.removeEventListener("abort", cancel);
    // Lets go of a body that was not read.
    own.abort();
  }
}
