// One line on a terminal's stderr that says what is under way, and for how long. Elsewhere it prints nothing.
const TICK_MS = 1000;

let text = "";
let started = 0;
let timer: NodeJS.Timeout | undefined;

const draw = (line: string) => process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);

function tick(): void {
  const seconds = Math.round((Date.now() - started) / 1000);
  draw(seconds > 0 ? `${text} (${seconds} s)` : `${text}…`);
}

export function showLine(safeText: string): void {
  if (!process.stderr.isTTY) return;
  text = safeText;
  if (!timer) started = Date.now();
  timer ??= setInterval(tick, TICK_MS).unref();
  tick();
}

export function clearLine(): void {
  if (!timer) return;
  clearInterval(timer);
  timer = undefined;
  draw("");
}
