/** Hands `content` to the browser as a file to save. The browser makes the name safe for its system. */
export function download(name: string, content: Blob | string): void {
  // A server's own media type could make the browser treat the address as a page of this origin.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
