import { Problem } from "../../app/core/problem.ts";
import { checkSize } from "../../app/core/wire/size.ts";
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
export type Download = { url: URL; response: Response; bytes?: Uint8Array };

/** Without the query and the user name, where secrets may be. */
const shownUrl = (url: URL): string => url.origin + url.pathname;

export const statusProblem = ({ url, response }: Download): Problem =>
  new Problem(
    response.ok
      ? `${shownUrl(url)} is an event stream, not a file.`
      : `${shownUrl(url)} answered ${`${response.status} ${response.statusText}`.trim()}.`,
  );

async function follow(start: URL, { headersFor, signal }: DownloadOptions): Promise<Download> {
  let url = start;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    if (!/^https?:$/.test(url.protocol)) throw new Problem(`Only http and https can be fetched, not ${url.protocol}`);
    const headers = new Headers({ accept: "application/json, application/yaml, */*;q=0.8" });
    for (const [name, value] of Object.entries(headersFor(url))) headers.set(name, value);
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    const location = response.headers.get("location");
    if (!location || response.status < 300 || response.status > 399) return { url, response };
    await response.body?.cancel();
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
  async function* watched(body: AsyncIterable<Uint8Array> | null) {
    for await (const chunk of body ?? []) {
      silence.refresh();
      yield chunk;
    }
  }
  try {
    const { url, response } = await follow(start, { ...options, signal: own.signal });
    if (!response.ok || response.headers.get("content-type")?.includes("text/event-stream")) return { url, response };
    checkSize(shownUrl(url), Number(response.headers.get("content-length")));
    return { url, response, bytes: await readStream(shownUrl(url), watched(response.body)) };
  } catch (error) {
    if (error instanceof Problem) throw error;
    const { message, hint } = explainNetworkFailure(error, start);
    throw new Problem(hint ? `${message} ${hint}` : message);
  } finally {
    clearTimeout(silence);
    options.signal?.removeEventListener("abort", cancel);
    // Lets go of a body that was not read.
    own.abort();
  }
}
