import { useVirtualizer } from "@tanstack/react-virtual";
import { clsx } from "clsx";
import { type KeyboardEvent, useRef } from "react";
import { CLIENTS, type ClientId, effectOn, type Portability } from "../../core/lint/portability/clients.ts";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import { EFFECT_LOOKS } from "./effects.ts";

/** `row` is an index into the table's tools. */
export type Cell = { row: number; client: ClientId };

const ROW_HEIGHT = 26;
const HEAD_HEIGHT = 38;
const NAME_WIDTH = 160;
const COLUMN_WIDTH = 46;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-8, 0],
  PageDown: [8, 0],
};

const clamp = (index: number, count: number) => Math.min(Math.max(index, 0), count - 1);

type TableProps = { table: Portability; clients: ClientId[]; cell?: Cell; onCell: (cell: Cell) => void };

/** Tools by clients. It is one stop for Tab, and the arrow keys move between its cells. */
export function PortabilityTable({ table: { tools, rules }, clients, cell, onCell }: TableProps) {
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: tools.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingEnd: HEAD_HEIGHT,
    scrollPaddingEnd: HEAD_HEIGHT,
    overscan: 3,
  });
  const items = virtualizer.getVirtualItems();

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const row = cell ? clamp(cell.row + move[0], tools.length) : 0;
    const column = cell ? clamp(clients.indexOf(cell.client) + move[1], clients.length) : 0;
    onCell({ row, client: clients[column] as ClientId });
    virtualizer.scrollToIndex(row);
    scroller.current?.querySelectorAll("thead th")[column + 1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return (
    <ScrollRegion
      ref={scroller}
      label="Tools by clients"
      onKeyDown={onKeyDown}
      className="min-h-0 min-w-0 flex-1 scroll-pl-40 xl:scroll-pl-64 overflow-auto -outline-offset-2"
    >
      <table
        aria-rowcount={tools.length + 1}
        style={{ minWidth: NAME_WIDTH + clients.length * COLUMN_WIDTH }}
        className="w-full table-fixed border-separate border-spacing-0 text-xs"
      >
        <thead className="sticky top-0 z-2 bg-surface">
          <tr style={{ height: HEAD_HEIGHT }}>
            <th
              scope="col"
              className="sticky left-0 w-40 xl:w-64 border-b bg-surface px-3 text-left font-medium text-faint"
            >
              Tool
            </th>
            {clients.map((client) => (
              <th
                key={client}
                scope="col"
                title={`${CLIENTS[client]} (--client ${client})`}
                className="border-b font-medium text-[10px]/3 text-muted"
              >
                {CLIENTS[client]
                  .replace("TypeScript", "TS")
                  .replace(" API", "")
                  .replace(",", "")
                  .replace("Code Copilot", "Code")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: items[0]?.start }} />
          {items.map(({ index: row }) => (
            <tr key={row} aria-rowindex={row + 2} style={{ height: ROW_HEIGHT }} className="group/tool">
              <th
                scope="row"
                title={tools[row]?.id}
                className="sticky left-0 truncate border-b bg-surface px-3 text-left font-mono font-normal group-hover/tool:bg-canvas"
              >
                {tools[row]?.id}
              </th>
              {clients.map((client) => {
                const effect = effectOn(client, tools[row]?.hits ?? [], rules);
                const look = effect && EFFECT_LOOKS[effect];
                const isChosen = cell?.row === row && cell.client === client;
                return (
                  // biome-ignore lint/a11y/useKeyWithClickEvents: the table's frame handles the keys
                  <td
                    key={client}
                    title={look?.label}
                    aria-current={isChosen || undefined}
                    onClick={() => onCell({ row, client })}
                    className={clsx(
                      "cursor-pointer border-b text-center text-faint",
                      isChosen ? "bg-selected" : "group-hover/tool:bg-canvas",
                    )}
                  >
                    {look ? (
                      <look.icon role="img" aria-label={look.label} className={clsx("mx-auto", look.color)} />
                    ) : (
                      "·"
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
          <tr style={{ height: tools.length * ROW_HEIGHT - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </ScrollRegion>
  );
}
