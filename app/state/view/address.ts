const KEYS = ["source", "tool", "schema", "tab", "side", "status", "mediaType", "body", "field", "at"] as const;

/**
 * What the page shows: a source's id, then a tool's id or a schema's name, then the middle pane's tab and the side
 * that it is about, the chosen output, the request body's media type, and the key of a row in the schema tree or a
 * place in the text.
 */
export type Selection = Partial<Record<(typeof KEYS)[number], string>>;

/** The query holds it, since any static host ignores a query and the fragment is where the token arrives. */
export function queryOf(selection: Selection): string {
  const query = new URLSearchParams();
  for (const key of KEYS) {
    const value = selection[key];
    if (value !== undefined) query.set(key, value);
  }
  // A slash is legal in a query, and routes and fields are far easier to read with it.
  return query.size > 0 ? `?${query.toString().replaceAll("%2F", "/")}` : "";
}

/** Output and Input are each about their own side. The other tabs are about the side that was last on screen. */
export const sideOf = ({ tab = "output", side }: Selection): "input" | "output" =>
  (tab === "output" || tab === "input" ? tab : side) === "input" ? "input" : "output";

export function selectionOf(search: string): Selection {
  const query = new URLSearchParams(search);
  const selection: Selection = {};
  for (const key of KEYS) selection[key] = query.get(key) ?? undefined;
  if (selection.tool !== undefined) selection.schema = undefined;
  return selection;
}
