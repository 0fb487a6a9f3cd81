/** The very same bytes, unless they hold a secret. */
export async function maskBlob(blob: Blob, mask: (text: string) => string): Promise<Blob> {
  const text = await blob.text();
  const masked = mask(text);
  return masked === text ? blob : new Blob([masked], { type: blob.type });
}
