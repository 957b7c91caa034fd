/** One part of `npm run bench`. Each is the default export of a file listed in main.ts. */
export type Benchmark = () => Promise<void>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The CPU time that `work` takes in this process, all threads counted, in milliseconds. */
export function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export function memoryInUse(): number {
  // Buffers are freed by the collection after the one that finds them dead.
  for (let i = 0; i < 3; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Prints rows as a Markdown table, ready for docs/contributors/benchmarks.md. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0]);
  const show = (cell: string | number): string =>
    typeof cell === 'number' ? cell.toLocaleString('en', { maximumSignificantDigits: 3 }) : cell;
  const lines = [
    columns,
    columns.map(() => '---'),
    ...rows.map((row) => columns.map((column) => show(row[column]))),
  ];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
