/** Runs `work` with a signal that Ctrl+C aborts, so that the server is told. A second Ctrl+C ends the process. */
export async function cancellable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  // The proxy, which runs saved calls in a child process, cancels them by letting go of it.
  process.once("SIGINT", cancel).once("SIGTERM", cancel).once("disconnect", cancel);
  if (process.connected === false) cancel();
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", cancel).off("SIGTERM", cancel).off("disconnect", cancel);
  }
}
