import { clsx } from "clsx";
import { shortNames } from "../../core/explore/names.ts";

export type DiagramNode = { id: string; label: string; note?: string; open: () => void };

const MOST_NODES = 7;
const ROW = 28;
/** Where each column ends, in hundredths of the width. */
const EDGES = { left: 33, middleFrom: 39, middleTo: 61, right: 67 };

type Props = { title: string; incoming: DiagramNode[]; outgoing: DiagramNode[] };

/** One schema between what refers to it and what it refers to. */
export function Diagram({ title, incoming, outgoing }: Props) {
  const rowsOf = (nodes: DiagramNode[]) => Math.min(nodes.length, MOST_NODES + 1);
  const height = Math.max(rowsOf(incoming), rowsOf(outgoing), 1) * ROW;
  const middles = (nodes: DiagramNode[]) =>
    Array.from({ length: rowsOf(nodes) }, (_, index) => (height - rowsOf(nodes) * ROW) / 2 + (index + 0.5) * ROW);
  const curves = [
    ...middles(incoming).map((y) => curve(EDGES.left, y, EDGES.middleFrom, height / 2)),
    ...middles(outgoing).map((y) => curve(EDGES.middleTo, height / 2, EDGES.right, y)),
  ];

  return (
    <figure
      aria-label="Diagram of references"
      className="relative m-3 flex shrink-0 items-center justify-between"
      style={{ height }}
    >
      <svg
        aria-hidden="true"
        viewBox={`0 0 100 ${height}`}
        preserveAspectRatio="none"
        className="absolute inset-0 size-full"
      >
        <path d={curves.join("")} vectorEffect="non-scaling-stroke" className="fill-none stroke-faint" />
      </svg>
      <Column label="Refer to it" nodes={incoming} />
      <span
        title={title}
        className={clsx(NODE, "relative border-accent bg-accent-soft text-accent")}
        style={{ width: `${EDGES.middleTo - EDGES.middleFrom}%` }}
      >
        {shortNames(title)}
      </span>
      <Column label="It refers to" nodes={outgoing} />
    </figure>
  );
}

const NODE = "block truncate rounded-md border px-1.5 text-center font-mono text-2xs/5.5";

const curve = (x1: number, y1: number, x2: number, y2: number) =>
  `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;

function Column({ label, nodes }: { label: string; nodes: DiagramNode[] }) {
  const shown = nodes.length > MOST_NODES + 1 ? nodes.slice(0, MOST_NODES) : nodes;
  return (
    <ul aria-label={label} className="relative flex flex-col gap-1" style={{ width: `${EDGES.left}%` }}>
      {shown.map(({ id, label: name, note, open }) => (
        <li key={id}>
          <button
            type="button"
            title={name}
            onClick={open}
            className={clsx(
              NODE,
              "w-full cursor-pointer border-line-strong bg-raised hover:border-accent hover:text-accent",
            )}
          >
            {shortNames(name)} {note && <span className="text-faint">{note}</span>}
          </button>
        </li>
      ))}
      {shown.length < nodes.length && (
        <li className={clsx(NODE, "border-dashed text-faint")}>{nodes.length - shown.length} more below</li>
      )}
    </ul>
  );
}
