import { useLive } from "../../state/live/live.ts";
import { useProxy } from "../../state/proxy/proxy.ts";
import { lazyPart } from "../../ui/lazyPart.tsx";

const ElicitationDialog = lazyPart(async () => (await import("./ElicitationDialog.tsx")).ElicitationDialog);
const SignInDialog = lazyPart(async () => (await import("./SignInDialog.tsx")).SignInDialog);

/** Shows what any live server is waiting for from the user, one thing at a time. */
export function LivePrompts() {
  const server = useLive(({ servers }) =>
    servers.find(({ signInUrl, questions }) => signInUrl || questions.length > 0),
  );
  // Without the proxy no answer could be given, and the dialog could not be closed.
  const hasProxy = useProxy(({ status }) => status === "connected");
  if (!server || !hasProxy) return null;
  const { source, signInUrl, questions } = server;
  if (signInUrl) return <SignInDialog sourceId={source} url={signInUrl} />;
  return questions[0] && <ElicitationDialog key={questions[0].id} sourceId={source} question={questions[0]} />;
}
