/** What the engine's memory costs: stores to a display, keyframes, and tracking a large picture. */
import { folderOf } from '../../src/core/files.ts';
import { Keyframes } from '../../src/core/keyframes.ts';
import { Random } from '../../src/core/random.ts';
import { saveState } from '../../src/core/state.ts';
import { Decoder, Engine } from '../../src/engine/index.ts';
import { assemble } from '../../src/machines/mips/assembler/index.ts';
import { boardFor } from '../../src/machines/mips/board/index.ts';
import { DIALECTS } from '../../src/machines/mips/dialect.ts';
import type { MipsImage } from '../../src/machines/mips/image.ts';
import { architectureFor } from '../../src/machines/mips/instructions/index.ts';
import { RAISED } from '../../src/machines/mips/instructions/semantics.ts';
import { MipsMachine } from '../../src/machines/mips/machine.ts';
import { FLAT_OUT_HZ } from '../../src/machines/mips/options.ts';
import { cpuMs, median, printTable } from '../measure.ts';

const ROUNDS = 15;
const PICTURE = 0x1004_0000;
const MEGABYTE = 2 ** 20;

/** Fills so many pixels again and again, in four instructions each. */
function fillLoop(pixels: number): MipsImage {
  const source = `frame: li $t0, ${PICTURE}\nli $t1, ${PICTURE + 4 * pixels}\naddiu $t2, $t2, 1
    pixel: sw $t2, ($t0)\naddiu $t0, $t0, 4\naddu $t3, $t3, $t0\nbne $t0, $t1, pixel\nj frame`;
  return assemble(folderOf(new Map([['a.asm', new TextEncoder().encode(source)]])), ['a.asm'], {});
}

/** The median CPU time of each piece of work. They take turns, so that load falls on all alike. */
function timeEach(...works: (() => void)[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => works.map(cpuMs));
  return works.map((_, i) => median(rounds.map((round) => round[i])));
}

function display(): void {
  const instructions = 100_000_000;
  const bitmap = { base: PICTURE, columns: 512, rows: 256 };
  const board = boardFor({ display: 'bitmap', bitmap, dialect: DIALECTS.mars, keys: [] });
  const machines = [undefined, board].map(
    (each) => new MipsMachine(fillLoop(512 * 256), { seed: 1, clock: FLAT_OUT_HZ, board: each }),
  );
  const [without, withOne] = timeEach(
    ...machines.map((each) => () => each.run(each.now + instructions)),
  );
  printTable([
    {
      'Fill loop': 'With no display',
      'Million instructions a second': instructions / without / 1000,
    },
    {
      'Fill loop': 'On a 512 x 256 display',
      'Million instructions a second': instructions / withOne / 1000,
    },
  ]);
}

/** An engine with 1 GB of RAM, as a Raspberry Pi has, which runs the fill loop from RAM. */
function largeMachine(pixels: number): Engine {
  const architecture = architectureFor(false);
  const decoder = new Decoder(architecture);
  const ram = { start: 0, end: 1024 * MEGABYTE };
  const fail = (): never => {
    throw new Error('The fill loop has gone wrong.');
  };
  const engine: Engine = new Engine({
    architecture,
    ram: [ram],
    executable: [ram],
    fetch: (address) => decoder.decode(engine.ram.wordAt(address) ?? 0, address),
    calls: Object.fromEntries(['syscall', ...RAISED].map((name) => [name, fail])),
    faults: { unmapped: fail, unaligned: fail, undefined: fail },
  });
  const [{ address, words }] = fillLoop(pixels).text;
  engine.ram.write(address, new Uint8Array(Uint32Array.from(words).buffer));
  engine.pc = address;
  return engine;
}

function run(engine: Engine, instructions: number): void {
  for (let left = instructions; left > 0; ) left -= engine.run(left).started;
}

function keyframes(): void {
  const engine = largeMachine(1);
  const random = new Random(1);
  const noise = Int32Array.from({ length: 16 * MEGABYTE }, () => random.bits(32));
  engine.ram.write(512 * MEGABYTE, new Uint8Array(noise.buffer));
  const frames = new Keyframes(1024 * MEGABYTE, 0);
  let tick = 0;
  const keyframe = (): void =>
    frames.add({ tick: tick++, instructions: 0, inputs: 0 }, saveState(engine));
  const first = cpuMs(keyframe);
  const later = Array.from({ length: ROUNDS }, () => {
    run(engine, 1000);
    return cpuMs(keyframe);
  });
  printTable([
    { 'Keyframe of 64 MB of noise': 'The first', ms: first },
    {
      'Keyframe of 64 MB of noise': 'Each later one, while only a variable changes',
      ms: median(later),
    },
  ]);
}

function largePicture(): void {
  const pixels = 1920 * 1080;
  const [plain, tracked] = [largeMachine(pixels), largeMachine(pixels)];
  const frames = (engine: Engine, look: () => unknown) => (): void => {
    for (let frame = 0; frame < 6; frame++) {
      run(engine, 4 * pixels);
      look();
    }
  };
  const picture = { start: PICTURE, end: PICTURE + 4 * pixels };
  const times = timeEach(
    frames(plain, () => undefined),
    frames(tracked, () => tracked.ram.takeWritten(picture)),
  );
  printTable([
    { 'Filling 1920 x 1080': 'With nobody looking', 'ms a frame': times[0] / 6 },
    {
      'Filling 1920 x 1080': 'Asking after each frame what was written',
      'ms a frame': times[1] / 6,
    },
  ]);
}

export default async function engine(): Promise<void> {
  display();
  keyframes();
  largePicture();
}
