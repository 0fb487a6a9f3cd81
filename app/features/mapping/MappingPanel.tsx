export function MappingPanel(_: { sourceId: string; toolId: string }) {
  return null;
}
