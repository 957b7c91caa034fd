import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { restoreState, saveState } from '../../src/core/state.ts';
import { BLOCK_BYTES } from '../../src/core/written-blocks.ts';
import { successorsOf } from '../../src/engine/index.ts';
import { assemble, decoder } from './toy-cpu.ts';
import { ORIGIN, ToyMachine, twins } from './toy-machine.ts';

const MILLION = 1_000_000;

/** The share of the next `ticks` instructions that runs as compiled code. */
function compiledShare({ fast, run }, ticks) {
  const { compiled } = fast.engine.effort;
  run(fast.ticks + ticks);
  return (fast.engine.effort.compiled - compiled) / ticks;
}

describe('code among data', () => {
  const SOURCE = `
    loop: literal 1 - - constant; ldw 2 10; add 2 2 1; stw 2 10; b - - - patched
    constant: word 7
    variable: word 0
    patched: addi 3 3 - 1; add 4 4 3; b - - - loop`;
  const start = () => {
    const pair = twins(SOURCE, 'adaptive');
    pair.each((machine) => machine.x.set([BigInt(machine.labels.variable)], 10));
    pair.run(2 * MILLION);
    return pair;
  };

  test('stays compiled while a variable between its instructions changes', () => {
    const pair = start();
    expect(compiledShare(pair, MILLION)).toBeGreaterThan(0.99);
    expect(pair.fast.engine.ram.wordAt(pair.fast.labels.variable)).toBe(7 * 375_000);
  });

  test('follows a write to an instruction, and a restore that undoes it', () => {
    const pair = start();
    const { fast, each, run } = pair;
    const [before, count] = [fast.save(), fast.x[3]];
    const { bytes } = assemble('addi 3 3 - 2', 0);
    each((machine) => machine.engine.ram.write(machine.labels.patched, bytes));
    run(fast.ticks + 8000);
    expect(fast.x[3] - count).toBe(2000n);
    each((machine) => machine.restore(before));
    expect(compiledShare(pair, 8000)).toBeGreaterThan(0.95);
    expect(fast.x[3] - count).toBe(1000n);
  });

  test('is changed by a compiled store that runs into it', () => {
    const source = `
      literal 1 - - model; literal 2 - - from
      fill: stw 1 2; addi 2 2 - 4; addi 3 3 - 1; b - - - fill
      model: addi 5 0 - 77
      from: word ${ORIGIN - 400}`;
    const { fast, run } = twins(source, 'eager');
    run(2000);
    // The store overwrites itself, and so stores no more.
    const [store, next] = [0, 4].map((offset) => fast.engine.ram.wordAt(fast.labels.fill + offset));
    expect([fast.x[5], store === next, fast.engine.effort.compiled > 300]).toEqual([
      77n,
      false,
      true,
    ]);
  });

  test('may be larger than the room for decoded instructions', () => {
    const machine = new ToyMachine('', 'interpreter');
    const { bytes } = assemble('addi 1 1 - 1; b - - - 1023', 0);
    for (let page = 0; page < 1100; page++) machine.engine.ram.write(ORIGIN + 4096 * page, bytes);
    machine.run(2200);
    expect([machine.x[1], machine.faults]).toEqual([1100n, 0]);
  });
});

describe.each(['interpreter', 'eager'])('with the %s, an address of 4 GiB or more', (mode) => {
  test.each([
    ['ld 2 1', 'load of 8 at 100080000'],
    ['stq 0 1 - 256', 'store of 16 at 100080100'],
    ['br - 1', 'fetch of 4 at 100080000'],
  ])('faults in %s', (instruction, fault) => {
    const machine = new ToyMachine(`loop: ${instruction}; b - - - loop`, mode);
    machine.x[1] = BigInt(ORIGIN);
    machine.run(100);
    expect(machine.faults).toBe(0);
    machine.x[1] += 2n ** 32n;
    machine.run(200);
    expect(machine.lastFault).toBe(fault);
  });
});

describe('a framebuffer', () => {
  /** Fills from x10 up to x11 with a new colour each time. */
  const FILL = `
    frame: addi 1 1 - 1; vdup 0 1; add 2 10 0
    pixels: stqq 0 2 0; addi 2 2 - 32; subs 0 2 11; bc - - lo pixels; b - - - frame`;
  const place = ({ each }, start, end) =>
    each((machine) => {
      machine.x.set([BigInt(start), BigInt(end)], 10);
      machine.engine.pc = ORIGIN;
    });
  const SCREEN = { start: 0x1c10_0000, end: 0x1c90_0000 };

  /** A check that covers several turns of the loop may mark the block after the last store too. */
  const written = (start, end) => [{ start, end: expect.toBeOneOf([end, end + BLOCK_BYTES]) }];

  test('can move and grow under compiled code, and reports what was written', () => {
    const pair = twins(FILL, 'adaptive');
    const { ram } = pair.fast.engine;
    place(pair, 0x1c10_0000, 0x1c12_0000);
    pair.run(2 * MILLION);
    expect(ram.takeWritten(SCREEN)).toEqual(written(0x1c10_0000, 0x1c12_0000));
    expect(ram.takeWritten(SCREEN)).toEqual([]);
    const before = pair.fast.save();

    place(pair, 0x1c30_0000, 0x1c70_0000);
    const moved = written(0x1c30_0000, 0x1c70_0000);
    for (let frame = 0; frame < 2; frame++) {
      expect(compiledShare(pair, MILLION)).toBeGreaterThan(0.99);
      expect(ram.takeWritten(SCREEN)).toEqual(moved);
    }
    pair.fast.restore(before);
    expect([ram.takeWritten(SCREEN), ram.wordAt(0x1c30_0000)]).toEqual([moved, 0]);
  });

  test.each([1, 2, 3, 4, 5, 9])(
    '%i turns of its unrolled loop stop exactly, up against a hook',
    (turns) => {
      const pair = twins(FILL, 'eager');
      const end = SCREEN.start + 32 * turns;
      const heard = [];
      const hook = { start: end, end: end + 256, store: (address) => heard.push(address) };
      place(pair, SCREEN.start, end);
      for (let length = 1; length < 60; length++) {
        if (length === 40) pair.fast.engine.memory.setHooks([hook]);
        pair.run(pair.fast.ticks + length);
      }
      expect([heard, pair.fast.engine.effort.compiled > 100]).toEqual([[], true]);
    },
  );

  test('is filled by compiled code at an unaligned address, after one warning', () => {
    const pair = twins(FILL, 'adaptive');
    place(pair, 0x1c10_0004, 0x1c12_0000);
    pair.run(4 * MILLION);
    expect(pair.fast.warned).toBe(true);
    expect(compiledShare(pair, MILLION)).toBeGreaterThan(0.99);
  });
});

test.each([
  ['addi 1 1', { jumps: false, next: 4 }],
  ['b - - - -70', { jumps: true, target: ORIGIN - 280 }],
  ['cbnz - 1 - 5000', { jumps: true, target: ORIGIN + 20_000, next: 4 }],
  ['cbnz - 0 - 5', { jumps: false, next: 4 }],
  ['blr - 3', { jumps: true, returnsTo: ORIGIN + 4 }],
])('the successors of %s follow from its effects', (line, { next, ...rest }) => {
  const [word] = new Int32Array(assemble(line, ORIGIN).bytes.buffer);
  expect(successorsOf(decoder.decode(word, ORIGIN))).toEqual({
    ...rest,
    next: next && ORIGIN + next,
  });
});

test('the version of a range grows when, and only when, one of its own bytes differs', () => {
  const random = new Random(1);
  const { engine } = new ToyMachine('here: b - - - here');
  for (let trial = 0; trial < 200; trial++) {
    const [start, length] = [MILLION + random.below(64), 1 + random.below(300)];
    const view = engine.ram.view(start, length);
    for (let write = 0; write < 10; write++) {
      const [version, before] = [engine.ram.versionOf(view), view.join()];
      engine.ram.write(start - 4 + random.below(length + 8), Uint8Array.of(128 * random.below(2)));
      expect(engine.ram.versionOf(view) > version).toBe(view.join() !== before);
    }
  }
  expect(engine.ram.versionOf(engine.ram.view(0, 5 * MILLION))).toBeUndefined();
});

test('a save keeps a page whose only set bit is its first or its last', () => {
  const machine = new ToyMachine('here: b - - - here');
  const { ram } = machine.engine;
  const [first, last] = [16 * BLOCK_BYTES, 17 * BLOCK_BYTES - 1];
  ram.write(first, Uint8Array.of(1));
  ram.write(last, Uint8Array.of(128));
  const saved = saveState(machine.engine);
  ram.clear();
  restoreState(machine.engine, saved);
  expect([ram.view(first, 1)[0], ram.view(last, 1)[0]]).toEqual([1, 128]);
});
