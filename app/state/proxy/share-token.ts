// A bookmark holds no token, so its tab asks the others. The browser lets only this origin hear them, port included.
const ASKING = "asking";
/** A later answer is still taken, after the tab has said that it has no token. */
const WAIT_MS = 500;

type Tokens = {
  /** This tab's, while it works. */
  own(): string | undefined;
  /** Takes it if the proxy does. A tab of an earlier launch may not know yet that its own is stale. */
  offer(token: string): Promise<boolean>;
};

/** Answers other tabs from now on, and returns what asks them. That resolves on a good answer, or after a moment. */
export function shareToken({ own, offer }: Tokens): () => Promise<void> {
  const tabs = new BroadcastChannel("outshape.token");
  let answered: (() => void) | undefined;
  tabs.addEventListener("message", async ({ data }: MessageEvent<typeof ASKING | { token: string }>) => {
    const token = own();
    if (data === ASKING) {
      if (token) tabs.postMessage({ token });
    } else if (answered && !token && (await offer(data.token))) answered();
  });
  return () =>
    new Promise((resolve) => {
      answered = resolve;
      setTimeout(resolve, WAIT_MS);
      tabs.postMessage(ASKING);
    });
}
