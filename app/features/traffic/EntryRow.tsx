import { clsx } from "clsx";
import { ArrowLeft, ArrowRight, Dot, type LucideIcon, Terminal, TriangleAlert } from "lucide-react";
import type { Channel } from "../../core/mcp/model.ts";
import { isMessage, type TrafficRow } from "../../core/mcp/traffic.ts";
import { byteSize, duration } from "../../core/text/units.ts";

export const CHANNELS: Record<Channel, { label: string; icon: LucideIcon; color: string }> = {
  sent: { label: "sent", icon: ArrowRight, color: "text-accent" },
  received: { label: "received", icon: ArrowLeft, color: "text-success" },
  stderr: { label: "stderr", icon: Terminal, color: "text-muted" },
  stdout: { label: "stdout", icon: TriangleAlert, color: "text-warning" },
  note: { label: "note", icon: Dot, color: "text-faint" },
};

const CLOCK = new Intl.DateTimeFormat("en", {
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
  hourCycle: "h23",
});

/** The colours that a server writes for a terminal. The entry's exact text keeps them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape is what it looks for
const COLOR_CODES = /\x1b\[[\d;]*m/g;

export function EntryRow({ row }: { row: TrafficRow }) {
  const { time, channel, label, kind, preview, size, elapsedMs } = row;
  const { icon: Icon, color, label: channelLabel } = CHANNELS[channel];
  return (
    <div className="flex h-6 items-center gap-2.5 px-3 text-xs">
      <span className="shrink-0 text-faint tabular-nums">{CLOCK.format(time)}</span>
      <span className={clsx("flex w-18 shrink-0 items-center gap-1", color)}>
        <Icon aria-hidden className="size-3" />
        {channelLabel}
      </span>
      {label !== undefined && (
        <span
          className={clsx("max-w-[45%] shrink-0 truncate font-medium font-mono", kind === "error" && "text-danger")}
        >
          {label}
          {kind === "error" && " error"}
        </span>
      )}
      <span
        className={clsx(
          "min-w-0 flex-1 overflow-hidden text-ellipsis whitespace-pre font-mono",
          channel !== "stderr" && "text-muted",
        )}
      >
        {preview.replace(COLOR_CODES, "").replace(/[\r\n]+/g, " ")}
      </span>
      {isMessage(channel) && (
        <span className="@max-xl:hidden shrink-0 text-faint tabular-nums">
          {elapsedMs !== undefined && `${duration(elapsedMs)} · `}
          {byteSize(size)}
        </span>
      )}
    </div>
  );
}
