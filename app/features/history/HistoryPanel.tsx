export function HistoryPanel() {
  return <section aria-label="History" />;
}
