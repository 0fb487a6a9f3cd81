/**
 * Call it in the click itself. Safari refuses a write that starts after an `await`, but takes an item whose text is
 * still on its way.
 */
export async function writeClipboard(text: string | Promise<string>): Promise<void> {
  if (!navigator.clipboard) throw new Error("the browser allows it only on https and on localhost.");
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  const [made, written] = await Promise.allSettled([
    blob,
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
  ]);
  // When the text fails, the browser's own error does not say why.
  for (const result of [made, written]) if (result.status === "rejected") throw result.reason;
}
