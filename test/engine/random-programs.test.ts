import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { CodeCache } from '../../src/engine/index.ts';
import { FORMS } from './toy-cpu.ts';
import { DEVICES, ORIGIN, twins } from './toy-machine.ts';

const PROGRAMS = Number(process.env.JIT_PROGRAMS ?? 20);
const LENGTH = 50;
/** x10 to x14 start as addresses: among the code, at a block's edge, at RAM's end, too high, devices. */
const POINTERS = [
  ORIGIN + 4 * (LENGTH - 4),
  0x10_0000 - 16,
  2 ** 30 - 48,
  2 ** 32 + 0x1000,
  DEVICES,
];
const NUMBERS = [0n, 1n, 3n, -1n, 2n ** 63n, 2n ** 32n - 1n, 0x7ff8_0000_0000_0001n];
const TRANSFER = /^(ld|st|push|popj)/;
const BRANCH = /^(b|bc|cbnz|bl)$/;

function randomProgram(random) {
  const pick = (list) => list[random.below(list.length)];
  const value = () => random.below(8);
  const names = FORMS.map(({ name }) => name).filter((name) => name !== 'wfe');
  const line = (at) => {
    const name = pick(names);
    const near = `line${Math.max(0, Math.min(LENGTH, at + random.below(14) - 4))}`;
    if (BRANCH.test(name)) return `${name} - ${value()} ${random.below(6)} ${near}`;
    if (name === 'br' || name === 'blr') return `${name} - ${pick([15, 15, 15, 13])}`;
    if (name === 'ldm' || name === 'stm')
      return `${name} - ${pick([11, 12])} - ${random.below(128)}`;
    if (!TRANSFER.test(name))
      return `${name} ${value()} ${value()} ${random.below(6)} ${random.bits(12)}`;
    const offset = random.below(30) === 0 ? random.below(9) : 16 * (random.below(4) - 1);
    return `${name} ${value()} ${pick([10, 11, 11, 11, 11, 12, 12, 13, 14])} ${value()} ${offset}`;
  };
  const lines = Array.from({ length: LENGTH }, (_, at) => `line${at}: ${line(at)}`);
  return `${lines.join('\n')}\nline${LENGTH}: b - - - line0`;
}

/** Makes a random stretch seem hot, so that regions overlap, and copy their neighbours. */
function heat(codeCache, random) {
  const start = random.below(LENGTH);
  for (let at = start; at < Math.min(LENGTH, start + 16); at++)
    codeCache.counts.set(ORIGIN + 4 * at, 1e7);
  codeCache.untilScan = 0;
}

test.each([
  ['eager', 1 / 2],
  ['adaptive', 1 / 4],
])(
  'random programs, stopped at random, run the same compiled (%s) as interpreted',
  {
    tags: ['slow'],
  },
  (mode, leastRatio) => {
    let [compiled, interpreted] = [0, 0];
    for (let seed = 1; seed <= PROGRAMS; seed++) {
      const random = new Random(seed);
      const codeCache = new CodeCache();
      const { plain, fast, each, run } = twins(randomProgram(random), mode, codeCache);
      // Compile every other program as if each of its accesses had once reached a device.
      for (let at = 0; seed % 2 && at < LENGTH; at++)
        fast.engine.memory.deviceUsers.add(ORIGIN + 4 * at);
      let saved = plain.save();
      for (let stop = 0; stop < 30; stop++) {
        // A random program soon falls into a rut.
        const values = [1, 2, 3, 4].map(() => NUMBERS[random.below(NUMBERS.length)]);
        const [pc, link] = [0, 1].map(() => ORIGIN + 4 * random.below(LENGTH));
        each((machine) => {
          machine.x.set(values, 1);
          machine.x.set([...POINTERS, link].map(BigInt), 10);
          machine.engine.pc = pc;
        });
        if (mode === 'adaptive' && stop < 10) heat(codeCache, random);
        try {
          run(plain.ticks + 1 + random.below(random.below(4) === 0 ? 30 : 1500));
        } catch (cause) {
          throw new Error(`The program of seed ${seed} differs.`, { cause });
        }
        const event = random.below(8);
        if (event === 0) saved = fast.save();
        if (event === 1) each((machine) => machine.restore(saved));
      }
      compiled += fast.engine.effort.compiled;
      interpreted += fast.engine.effort.interpreted;
      each(({ engine }) => engine.dispose());
    }
    expect(compiled).toBeGreaterThan(leastRatio * interpreted);
  },
);
