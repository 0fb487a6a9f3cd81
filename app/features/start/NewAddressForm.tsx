import { type SubmitEvent, useState } from "react";
import { moveToAddress } from "../../state/proxy/move.ts";
import { Button } from "../../ui/Button.tsx";
import { Input } from "../../ui/inputs.tsx";
import { useAttempt } from "./useAttempt.ts";

export function NewAddressForm() {
  const [address, setAddress] = useState("");
  const { problem, attempt } = useAttempt();
  function submit(event: SubmitEvent) {
    event.preventDefault();
    void attempt(async () => {
      await moveToAddress(address);
      setAddress("");
    });
  }
  return (
    <form onSubmit={submit} className="my-1 flex flex-wrap items-center gap-2">
      <Input
        mono
        aria-label="New address"
        placeholder={`${location.origin}/#token=…`}
        className="w-96 max-w-full"
        value={address}
        onChange={(event) => setAddress(event.target.value)}
      />
      <Button type="submit" disabled={address.trim() === ""}>
        Reconnect
      </Button>
      {problem && <span className="text-danger">{problem}</span>}
    </form>
  );
}
