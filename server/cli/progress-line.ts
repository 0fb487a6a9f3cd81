import { safeLine } from "./output.ts";

type ProgressLine = { show(text: string): void; clear(): void };

const TICK_MS = 1000;

/** One line on a terminal's stderr that says what is under way, and for how long. Elsewhere it prints nothing. */
export function progressLine(): ProgressLine {
  const { stderr } = process;
  let text = "";
  let started = 0;
  let timer: NodeJS.Timeout | undefined;
  const draw = (line: string) => stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
  const tick = () => draw(`${text} (${Math.round((Date.now() - started) / 1000)} s)`);
  return {
    show(next) {
      if (!stderr.isTTY) return;
      text = safeLine(next);
      started ||= Date.now();
      timer ??= setInterval(tick, TICK_MS).unref();
      tick();
    },
    clear() {
      if (!timer) return;
      clearInterval(timer);
      timer = undefined;
      started = 0;
      draw("");
    },
  };
}
