export function InferPanel(_: { sourceId: string; toolId: string }) {
  return null;
}
