import { Timer } from "lucide-react";
import { useState } from "react";
import { setTimeLimit, useTimeLimit } from "../../state/runs/time-limit.ts";

const MOST_SECONDS = 86_400;

/** In seconds. Text that is no limit changes nothing, and gives way to the limit in force when the box is left. */
export function TimeLimit() {
  const ms = useTimeLimit((limit) => limit.ms);
  const [typed, setTyped] = useState<string>();
  const isLimit = (text: string) => Number(text) >= 0.001 && Number(text) <= MOST_SECONDS;
  return (
    <label title="Time limit, up to 86,400 seconds" className="flex shrink-0 items-center gap-1 text-faint text-xs">
      <Timer aria-hidden />
      <input
        aria-label="Time limit in seconds"
        aria-invalid={typed !== undefined && !isLimit(typed)}
        inputMode="decimal"
        className="control h-6 w-11 px-1 text-right text-xs tabular-nums"
        value={typed ?? ms / 1000}
        onBlur={() => setTyped(undefined)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (isLimit(value)) setTimeLimit(Math.round(Number(value) * 1000));
        }}
      />
      s
    </label>
  );
}
