export function PortabilityPanel({ sourceId }: { sourceId: string }) {
  return <section aria-label="Portability" data-source={sourceId} />;
}
