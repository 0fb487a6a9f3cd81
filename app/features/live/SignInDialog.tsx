import { signOut } from "../../state/live/live.ts";
import { useSource } from "../../state/sources/sources.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { OutsideLink } from "./OutsideLink.tsx";

export function SignInDialog({ sourceId, url }: { sourceId: string; url: string }) {
  const name = useSource(sourceId)?.name ?? "The server";
  const cancel = () => signOut(sourceId).catch(notifyError);
  const scopes = new URL(url).searchParams.get("scope");
  return (
    <Dialog title="Sign in" onClose={cancel} footer={<Button onClick={cancel}>Cancel</Button>}>
      <p className="wrap-anywhere">
        {name} asks you to sign in
        {scopes && (
          <>
            , for the scope <code className="font-mono text-xs">{scopes}</code>
          </>
        )}
        . Outshape goes on by itself when you have, and keeps the token in memory only.
      </p>
      <OutsideLink url={url} label="Open the sign-in page" />
    </Dialog>
  );
}
