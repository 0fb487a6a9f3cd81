/** The row that a key leads to in a list, or undefined for a key that does not move. */
export function stepIndex(key: string, from: number, count: number, pageSize: number): number | undefined {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: pageSize, PageUp: -pageSize, Home: -count, End: count };
  if (count === 0 || !Object.hasOwn(steps, key)) return undefined;
  return Math.max(0, Math.min(count - 1, from + steps[key as keyof typeof steps]));
}
