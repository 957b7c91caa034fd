import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, printTable } from '../measure.ts';
import { inBrowser } from './browser.ts';
import { CLASSIC, KERNELS, type Kernel, type Run } from './kernels.ts';
import {
  DOTCADE,
  findPeers,
  PEER_BUILDS,
  type Simulator,
  type Timing,
  time,
} from './simulators.ts';

const HELLO = { input: '', checksum: 'hello, world' };
const HELLO_RUNS = 9;

/** The median for each simulator. They take turns, so that other load falls on all alike. */
function compare(
  simulators: readonly Simulator[],
  program: string,
  runOf: (simulator: Simulator) => Omit<Run, 'instructions'>,
  least = 0,
): Timing[] {
  const commands = simulators.map(({ command }) => command(program));
  const timings = simulators.map((): Timing[] => []);
  for (let round = 0; round < Math.max(least, DOTCADE.runs); round++) {
    simulators.forEach((simulator, i) => {
      if (round < Math.max(least, simulator.runs))
        timings[i].push(time(commands[i], runOf(simulator)));
    });
  }
  return timings.map((each) => ({
    elapsedMs: median(each.map(({ elapsedMs }) => elapsedMs)),
    cpuMs: median(each.map(({ cpuMs }) => cpuMs)),
  }));
}

/** Gives the CPU time that each takes to start, which rates leave out. */
function startUp(simulators: readonly Simulator[]): number[] {
  const hello = compare(simulators, 'hello', () => HELLO, HELLO_RUNS);
  printTable(
    simulators.map(({ name }, i) => ({
      'Hello world': name,
      'Elapsed ms': hello[i].elapsedMs,
      'CPU ms': hello[i].cpuMs,
    })),
  );
  return hello.map(({ cpuMs }) => cpuMs);
}

function kernels(simulators: readonly Simulator[]): void {
  const starts = startUp(simulators);
  const measure = (kernel: Kernel): Record<string, number> => {
    // So every checksum that a peer gives is one that Dotcade has given.
    time(DOTCADE.command(kernel.name), kernel.short);
    const timings = compare(simulators, kernel.name, ({ size }) => kernel[size]);
    const rates = simulators.map(
      ({ size }, i) => kernel[size].instructions / (timings[i].cpuMs - starts[i]) / 1000,
    );
    return {
      'Million instructions': kernel.long.instructions / 1e6,
      'Dotcade with start-up': kernel.long.instructions / timings[0].cpuMs / 1000,
      ...Object.fromEntries(simulators.map(({ name }, i) => [name, rates[i]])),
      ...Object.fromEntries(
        simulators.slice(1).map(({ name }, i) => [`Times ${name}`, rates[0] / rates[i + 1]]),
      ),
    };
  };
  const figures = new Map(KERNELS.map((kernel) => [kernel.name, measure(kernel)]));
  const mean = (names: readonly string[]): Record<string, number> => {
    const rows = names.map((name) => figures.get(name) ?? {});
    const product = (column: string): number => rows.reduce((all, row) => all * row[column], 1);
    return Object.fromEntries(
      Object.keys(rows[0]).map((column) => [column, product(column) ** (1 / rows.length)]),
    );
  };
  console.log('Millions of instructions a second of CPU time, less start-up:\n');
  printTable([
    ...[...figures].map(([name, row]) => ({ Program: name, ...row })),
    { Program: 'Geometric mean of the first five', ...mean(CLASSIC) },
    { Program: 'Geometric mean of all', ...mean([...figures.keys()]) },
  ]);
}

export default async function mips(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'dotcade-bench-'));
  try {
    kernels([DOTCADE, ...PEER_BUILDS, ...findPeers(scratch)]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
  await inBrowser();
}
