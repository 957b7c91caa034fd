/** Runs in Node, and bundled, in a browser's worker. */
import { folderOf } from '../../src/core/files.ts';
import { hasStopped } from '../../src/core/machine.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { PACED, runWithin } from '../../src/hosts/playback/pace.ts';
import { assemble } from '../../src/machines/mips/assembler/index.ts';
import { MipsMachine } from '../../src/machines/mips/machine.ts';
import { FLAT_OUT_HZ } from '../../src/machines/mips/options.ts';

const SLICE_MS = 10;

export interface PageRun {
  readonly output: string;
  readonly ms: number;
  /** How long Stop could have had to wait. */
  readonly longestSliceMs: number;
}

/** Runs a program to its end as the page does: in short slices, with rewind on. */
export function runAsPage(source: string, input: string): PageRun {
  const folder = folderOf(new Map([['main.asm', new TextEncoder().encode(source)]]));
  const start = performance.now();
  const machine = new MipsMachine(assemble(folder, ['main.asm'], {}), {
    seed: 1,
    clock: FLAT_OUT_HZ,
  });
  const timeline = new Timeline(machine, undefined, PACED);
  timeline.input({ type: 'text', text: input });
  let longestSliceMs = 0;
  while (!hasStopped(machine) && machine.status !== 'waiting') {
    const before = performance.now();
    runWithin(timeline, Number.MAX_SAFE_INTEGER, SLICE_MS);
    longestSliceMs = Math.max(longestSliceMs, performance.now() - before);
  }
  return { output: machine.output, ms: performance.now() - start, longestSliceMs };
}
