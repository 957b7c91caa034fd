/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { hasStopped } from '../../../src/core/machine.ts';
import { Random } from '../../../src/core/random.ts';
import { randomProgram } from './random-programs.ts';
import { board, twins } from './twins.ts';

const PROGRAMS = Number(process.env.JIT_PROGRAMS ?? 25);
const STOPS = 40;
const MODES = [
  { delayedBranching: false, selfModifying: false },
  { delayedBranching: true, selfModifying: false },
  { delayedBranching: false, selfModifying: true },
  { delayedBranching: true, selfModifying: true },
];

/** Drives one program on both engines, and gives the effort of the compiled one. */
function compare(seed, mode) {
  const random = new Random(seed);
  const source = randomProgram(random, { ...mode, length: seed % 25 === 0 ? 700 : 60 });
  const display = ['bitmap', 'text', 'led-2bit', 'led-128'][seed % 4];
  const { plain, fast, each, run } = twins(source, {
    ...mode,
    engine: 'eager',
    board: board(display),
  });
  const lines = plain.image.symbols.filter(({ kind }) => kind === 'text');
  const anyLine = () => lines[random.below(lines.length)].address;
  const logs = [[], []];
  let saved = plain.save();

  const unwatchers = [];
  const watch = () => {
    const start = 0x1001_0000 + random.below(64);
    const stops = new Set([anyLine(), anyLine()].slice(random.below(3)));
    const ranges = [{ start, end: start + 2 }];
    const watchers = each((machine, i) => {
      const log = (...what) =>
        logs[i].push([machine.now, machine.cpu.pc, ...what].join()) % 50 === 0;
      return machine.watch({ ranges, load: log, store: log, stops, step: log });
    });
    unwatchers.push(...watchers);
  };
  const events = [
    watch,
    () => {
      for (const unwatch of unwatchers.splice(0)) unwatch();
    },
    () => each((machine) => machine.input({ type: 'press', control: machine.controls[0].name })),
    () => each((machine) => machine.restore(saved)),
    () => {
      saved = fast.save();
    },
  ];

  for (let stop = 0; stop < STOPS; stop++) {
    run(plain.now + 1 + random.below(random.below(4) === 0 ? 30 : 3000));
    expect(logs[1].splice(0)).toEqual(logs[0].splice(0));
    if (hasStopped(plain)) each((machine) => machine.restore(saved));
    events[random.below(12)]?.();
    // A random program soon falls into a rut.
    const line = anyLine();
    for (const { cpu } of random.below(2) ? [plain, fast] : []) cpu.pc = line;
  }
  each((machine) => machine.dispose());
  return fast.effort;
}

describe('random programs, stopped at random, match the interpreter in every bit', () => {
  test.each(MODES)('with %o', (mode) => {
    let [compiled, interpreted] = [0, 0];
    for (let seed = 1; seed <= PROGRAMS; seed++) {
      try {
        const effort = compare(seed, mode);
        compiled += effort.compiled;
        interpreted += effort.interpreted;
      } catch (cause) {
        throw new Error(`The program of seed ${seed} differs.`, { cause });
      }
    }
    expect(compiled).toBeGreaterThan(interpreted / 2);
  });
});
