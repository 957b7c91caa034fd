import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { folderOf } from '../src/core/files.ts';
import { assemble } from '../src/machines/mips/assembler/index.ts';
import { cpuMs, median, printTable } from './measure.ts';

/** Instructions, and how many runs: MARS takes long over the larger. */
const COMMAND_JOBS = [
  [1000, 7],
  [10_000, 5],
  [100_000, 1],
];
const SIZES = [1000, 5000, 10_000, 25_000, 50_000, 100_000];

/** Blocks of ten instructions, each with two labels, a constant and a macro call. */
export function program(instructions: number): string {
  const head = '.eqv STEP 4\n.macro bump (%r)\naddiu %r, %r, STEP\n.end_macro\n';
  const blocks = Array.from(
    { length: instructions / 10 },
    (_, i) => `.data
value${i}: .word ${i}
.text
block${i}: lw $t0, value${i}   # two words
    bump ($t0)
    add $t1, $t0, $t2
    sll $t1, $t1, 2
    sw $t1, -8($sp)
    li $t3, ${i}
    blt $t3, $t1, block${i}
    j block0
`,
  );
  return head + blocks.join('');
}

function inProcess(instructions: number): number {
  const folder = folderOf(new Map([['main.asm', Buffer.from(program(instructions))]]));
  const once = (): number => cpuMs(() => assemble(folder, ['main.asm']));
  return median(Array.from({ length: 7 }, once));
}

function wallMs([command, ...args]: readonly string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(command, args);
  if (status !== 0) throw new Error(`${command} failed: ${stderr}`);
  return performance.now() - start;
}

export default async function benchmark(): Promise<void> {
  inProcess(10_000);
  console.log('Assembly alone, as the median CPU time of 7:\n');
  printTable(
    SIZES.map((size) => {
      const ms = inProcess(size);
      return { Instructions: size, ms, 'µs an instruction': (1000 * ms) / size };
    }),
  );

  const jar = process.env.MARS_JAR;
  if (!jar) console.log('Set MARS_JAR to the path of Mars.jar to compare with MARS.\n');
  const ours = [process.execPath, resolve('dist/cli.js'), 'mars'];
  const commands = jar ? [ours, ['java', '-jar', jar]] : [ours];
  const scratch = mkdtempSync(join(tmpdir(), 'dotcade-bench-'));
  const file = join(scratch, 'main.asm');
  try {
    console.log('The whole command, as the median wall time of runs taken in turn:\n');
    const rows = COMMAND_JOBS.map(([size, runs]) => {
      writeFileSync(file, program(size));
      const times = Array.from({ length: runs }, () =>
        commands.map((command) => wallMs([...command, 'a', 'ae1', file])),
      );
      const [dotcade, mars] = commands.map((_, index) => median(times.map((each) => each[index])));
      const peer: Record<string, number> = jar ? { 'MARS ms': mars, Ratio: mars / dotcade } : {};
      return { Instructions: size, Runs: runs, 'dotcade mars ms': dotcade, ...peer };
    });
    printTable(rows);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
