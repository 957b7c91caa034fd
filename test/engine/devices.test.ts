import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { ALARM, BROKEN, DEVICES, DMA, KEY, MICROSECONDS, STALL, twins } from './toy-machine.ts';

/** x9 counts turns, and x8 sums x1 times that, so that no turn is skipped or forgotten. */
const loop = (body, rest = '') =>
  `turn: ${body}\nmul 11 1 9; add 8 8 11; addi 9 9 - 1; b - - - turn\n${rest}`;

/** Runs in uneven slices with some keys, and gives the share of the later ones that was compiled. */
function play({ fast, each, run }, slice = 3000) {
  const random = new Random(1);
  run(10 * slice);
  const before = fast.engine.effort.compiled;
  for (let i = 11; i <= 30; i++) {
    run(i * slice - random.below(slice));
    each((machine) => Object.assign(machine, { key: i }));
  }
  return (fast.engine.effort.compiled - before) / (fast.ticks - 10 * slice);
}

describe('a loop that reaches a device stays compiled, and gives the same state', () => {
  test.each([
    ['a counter', loop(`ldw 1 14 - ${MICROSECONDS}`)],
    ['one byte of a counter', loop(`ldw 2 14 - ${MICROSECONDS}; ldb 1 14 - ${MICROSECONDS}`)],
    ['a register that a read clears', loop(`ldw 1 14 - ${KEY}`)],
    ['a device and RAM by turns', loop('xor 13 13 14; stw 9 0 - 0; ldw 1 13')],
    [
      'an alarm, which ends the burst',
      loop(
        `addi 2 0 - 3; cbnz - 7 - set; stw 2 14 - ${ALARM}; addi 7 0 - 1\nset: addi 1 1 - 1`,
        'interrupt: addi 7 0 - 0; add 8 8 1; eret',
      ),
    ],
  ])('%s', (_, source) => {
    expect(play(twins(source, 'eager'))).toBeGreaterThan(0.6);
  });
});

test('a counter wraps in compiled code', { tags: ['slow'] }, () => {
  const machines = twins(loop(`ldw 1 14 - ${MICROSECONDS}`), 'adaptive');
  expect(play(machines, 200_000)).toBeGreaterThan(0.8);
  expect(machines.fast.x[1]).toBeLessThan(300_000n);
});

test('compiled code keeps time when a device stalls the CPU and shortens the burst', () => {
  const source = `turn: ldw 1 14 - ${MICROSECONDS}; mul 11 1 9; add 8 8 11; addi 9 9 - 1
    addi 2 0 - 20; stw 2 14 - ${STALL}; b - - - turn`;
  const machines = twins(source, 'eager');
  // Of a turn's 27 ticks, 20 are the stall.
  expect(play(machines)).toBeGreaterThan(5 / 27);
  // This is more than a burst's budget, so at first a stall moves the time and cuts nothing off.
  machines.run(500_000);
});

test('a device that faults in compiled code loses no register', () => {
  const machines = twins(loop(`lsr 1 9 - 9; stw 1 14 - ${BROKEN}`), 'eager');
  expect(play(machines)).toBeGreaterThan(0.2);
  expect(machines.fast.faults).toBeGreaterThan(1000);
});

test('DMA that rewrites the running region takes effect at once', () => {
  const source = loop(`stw 12 14 - ${DMA}\nold: addi 1 1 - 1\nnew: addi 1 1 - 2`);
  const { fast, each, run } = twins(source, 'eager');
  for (const turns of [500, 2000]) run(7 * turns);
  expect(fast.engine.effort.compiled).toBeGreaterThan(7000);
  each(({ x, labels }) => x.fill(BigInt(labels.new), 12, 13));
  run(7 * 2100);
  expect(fast.x[1]).toBe(3n * 2000n + 4n * 100n);
});

test('a hook on a device hears of every access by compiled code', () => {
  const { fast, each, run } = twins(loop(`ldw 1 14 - ${MICROSECONDS}`), 'eager');
  for (const until of [2000, 10_000]) run(until);
  const heard = each(({ engine }) => {
    const values = [];
    const load = (_address, _size, value) => values.push(value);
    engine.memory.setHooks([{ start: DEVICES, end: DEVICES + 4, load }]);
    return values;
  });
  run(11_000);
  expect(fast.engine.effort.compiled).toBeGreaterThan(5000);
  expect(heard[1]).toEqual(heard[0]);
  expect(heard[1]).toHaveLength(200);
});
