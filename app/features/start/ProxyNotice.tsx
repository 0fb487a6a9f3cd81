import { PROXY_TROUBLE, useProxy } from "../../state/proxy/proxy.ts";
import { saveNow, useStoreStatus } from "../../state/store/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { DropTarget } from "./DropTarget.tsx";
// Not lazy: it is needed just when no more code can be fetched.
import { NewAddressForm } from "./NewAddressForm.tsx";

const STRIP = "rounded-none! border-b px-3!";

function Trouble() {
  const status = useProxy((proxy) => proxy.status);
  const storeProblem = useStoreStatus(({ problem }) => problem);
  if (status === "lost" || status === "stale") {
    return (
      <Notice tone="danger" className={STRIP}>
        {PROXY_TROUBLE[status]} Your work waits in this tab.
        <NewAddressForm />
      </Notice>
    );
  }
  if (storeProblem === undefined) return null;
  const retry = (
    <Button size="sm" onClick={saveNow}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" className={STRIP} action={retry}>
      {storeProblem} What was saved before is unharmed, and new work waits in this tab.
    </Notice>
  );
}

/** Says when the proxy or the store is out of reach, whatever else the page shows. */
export function ProxyNotice() {
  return (
    <>
      <Trouble />
      <DropTarget />
    </>
  );
}
