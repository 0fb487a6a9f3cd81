/** The first few of a source that may have no end. */
export function* take<T>(source: Iterable<T>, count: number): Generator<T> {
  let left = count;
  for (const item of source) {
    yield item;
    if (--left === 0) return;
  }
}
