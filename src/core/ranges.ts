/** The addresses from `start` up to but not including `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export const EVERY_ADDRESS: readonly Range[] = [{ start: 0, end: Number.POSITIVE_INFINITY }];

export function within({ start, end }: Range, address: number | bigint): boolean {
  return address >= start && address < end;
}

export function covers(ranges: readonly Range[], address: number): boolean {
  return ranges.some((range) => within(range, address));
}

/** The range that holds an address, among ranges that are sorted and do not overlap. */
export function rangeAt<T extends Range>(ranges: readonly T[], address: number): T | undefined {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ranges[middle].start <= address) low = middle + 1;
    else high = middle;
  }
  const range = ranges[low - 1];
  return range && address < range.end ? range : undefined;
}

/** The same addresses, as sorted ranges that do not touch. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}
