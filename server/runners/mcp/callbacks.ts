import { Problem } from "../../../app/core/problem.ts";

export const CALLBACK_PATH = "/oauth/callback";

/** The sign-ins that wait for the browser to come back. The SDK does not check `state`, so it is checked here. */
export class Callbacks {
  readonly #waiting = new Map<string, (query: URLSearchParams) => void>();

  async wait(state: string, signal: AbortSignal): Promise<URLSearchParams> {
    let cancel = () => {};
    try {
      return await new Promise((resolve, reject) => {
        cancel = () => reject(new Problem("it was cancelled."));
        if (signal.aborted) cancel();
        signal.addEventListener("abort", cancel);
        this.#waiting.set(state, resolve);
      });
    } finally {
      signal.removeEventListener("abort", cancel);
      this.#waiting.delete(state);
    }
  }

  /** Each `state` is good once. The answer is plain text, and repeats nothing that the request said. */
  answer(query: URLSearchParams): { status: 200 | 400; text: string } {
    const state = query.get("state") ?? "";
    const resolve = this.#waiting.get(state);
    if (!resolve) return { status: 400, text: "No sign-in of Outshape waits for this answer. Start it again." };
    this.#waiting.delete(state);
    resolve(query);
    const outcome = query.has("code") ? "Outshape has the answer." : "The sign-in was refused; Outshape shows why.";
    return { status: 200, text: `${outcome} You can close this tab.` };
  }
}
