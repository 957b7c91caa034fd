/** Dotcade beside QEMU's system emulator, on the same ELF files. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { hasStopped } from '../../src/core/machine.ts';
import { type SettingValues, valuesOf } from '../../src/core/settings.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { readTarget } from '../../src/hosts/cli/target.ts';
import { PACED, runWithin } from '../../src/hosts/playback/pace.ts';
import { isProgramMissing } from '../../test/support/programs.ts';
import { median, printTable } from '../measure.ts';
import { type Board, build, compilerFor } from './build.ts';

const QEMU: Readonly<Record<Board, readonly [program: string, machine: string]>> = {
  pi1: ['qemu-system-arm', 'raspi1ap'],
  pi2: ['qemu-system-arm', 'raspi2b'],
  pi3: ['qemu-system-aarch64', 'raspi3b'],
};
const RUNS = 3;
const SLICE_MS = 10;
const TIMEOUT_MS = 60_000;

/** A function of kernels.c, how it is optimised, and how many times it is run. */
const KERNELS = [
  ['sprites', 'O0', 30],
  ['sprites', 'O2', 100],
  ['fill', 'O0', 70],
  ['fill', 'O2', 450],
  ['sieve', 'O2', 70],
  ['sort', 'O2', 110],
  ['calls', 'O1', 220],
  ['mandelbrot', 'O2', 140],
] as const;

interface Timed {
  readonly ms: number;
  readonly checksum: string;
}

/** From its first line to its second, so QEMU's start is left out. */
async function inQemu(elf: string, board: Board): Promise<Timed> {
  const [program, machine] = QEMU[board];
  const options = `-M ${machine} -display none -monitor none -serial stdio -kernel`.split(' ');
  const qemu = spawn(program, [...options, elf], { timeout: TIMEOUT_MS });
  const closed = once(qemu, 'close');
  try {
    let start: number | undefined;
    for await (const checksum of createInterface(qemu.stdout)) {
      if (start !== undefined) return { ms: performance.now() - start, checksum };
      start = performance.now();
    }
    throw new Error(`${program} printed no checksum.`);
  } finally {
    qemu.kill();
    await closed;
  }
}

/** As the page runs it: in slices and with rewind on. No compiled code is kept. */
async function inDotcade(
  elf: string,
  settings: SettingValues,
): Promise<Timed & { instructions: number }> {
  const machine = (await readTarget(elf)).program.start(settings, 1);
  const start = performance.now();
  const timeline = new Timeline(machine, undefined, PACED);
  const lines = (): string[] => machine.output.split(/\r?\n/);
  while (lines().length < 3 && !hasStopped(machine)) {
    runWithin(timeline, Number.MAX_SAFE_INTEGER, SLICE_MS);
  }
  const ms = performance.now() - start;
  return { ms, checksum: lines()[1], instructions: machine.instructions ?? 0 };
}

export async function speed(board: Board): Promise<void> {
  if ([QEMU[board][0], compilerFor(board)].some(isProgramMissing)) return;
  const rows = [];
  let product = 1;
  for (const [KERNEL, level, SCALE] of KERNELS) {
    // The 32-bit CPU has no floating point.
    if (KERNEL === 'mandelbrot' && board !== 'pi3') continue;
    const elf = build('kernels', level, { KERNEL, SCALE }, board);
    const settings = valuesOf((await readTarget(elf)).program.settings({ board, speed: 1000 }));
    const runs = [];
    for (let i = 0; i < RUNS; i++)
      runs.push({ ours: await inDotcade(elf, settings), qemu: await inQemu(elf, board) });
    const wrong = runs.find(({ ours, qemu }) => ours.checksum !== qemu.checksum);
    if (wrong) throw new Error(`The checksums of ${KERNEL} differ: ${JSON.stringify(wrong)}`);
    const millions = runs[0].ours.instructions / 1e6;
    const [ours, qemu] = [runs.map(({ ours }) => ours.ms), runs.map(({ qemu }) => qemu.ms)].map(
      median,
    );
    product *= qemu / ours;
    rows.push({
      Program: `${board} ${KERNEL} -${level}`,
      'Million instructions': millions,
      'Dotcade, million/s': (1000 * millions) / ours,
      'QEMU, million/s': (1000 * millions) / qemu,
      'Times QEMU': qemu / ours,
    });
  }
  const blank = Object.fromEntries(Object.keys(rows[0]).map((column) => [column, '']));
  printTable([
    ...rows,
    { ...blank, Program: 'Geometric mean', 'Times QEMU': product ** (1 / rows.length) },
  ]);
}
