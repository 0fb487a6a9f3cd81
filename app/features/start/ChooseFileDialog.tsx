import { useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Field, Select } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { openEach } from "./dropped.ts";
import { useAttempt } from "./useAttempt.ts";
import { type Choice, useChoice } from "./useChoice.ts";

const close = () => useChoice.setState({ choice: undefined });

export function ChooseFileDialog({ dropped, paths }: Choice) {
  const [path, setPath] = useState(paths[0] ?? "");
  const { busy, problem, attempt } = useAttempt();
  const open = (
    <Button variant="primary" disabled={busy} onClick={() => attempt(() => openEach(dropped, [path]).then(close))}>
      Open
    </Button>
  );
  return (
    <Dialog title="Which file is the description?" size="sm" onClose={close} footer={open}>
      <Field label="Main file" hint="The files that it refers to are read from the same folder.">
        <Select value={path} onChange={(event) => setPath(event.target.value)}>
          {paths.map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </Select>
      </Field>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </Dialog>
  );
}
