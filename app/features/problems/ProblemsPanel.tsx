export function ProblemsPanel({ sourceId }: { sourceId: string }) {
  return <section aria-label="Problems" data-source={sourceId} />;
}
