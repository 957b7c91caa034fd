import { describe, expect, test } from 'vitest';
import { CodeCache } from '../../src/engine/index.ts';
import { ToyMachine, twins } from './toy-machine.ts';

const work = (count) => 'xor 3 3 2;'.repeat(count);

test('two loops that fill a region each both get a small function', { tags: ['slow'] }, () => {
  const codeCache = new CodeCache();
  const machine = new ToyMachine(
    `addi 1 0 - 1; lsl 1 1 - 16
    first: bl - - - hash; ${work(400)} subsi 1 1 - 1; bc - - ne first
    second: bl - - - hash; ${work(400)} b - - - second
    hash: mul 2 2 1; addi 2 2 - 1; br - 15`,
    'adaptive',
    codeCache,
  );
  machine.run(60_000_000);
  const { first, second, hash } = machine.labels;
  for (const loop of [first, second]) {
    const holdsBoth = ({ instructions }) => instructions.has(loop) && instructions.has(hash);
    expect(codeCache.regions.some(holdsBoth)).toBe(true);
  }
});

describe('a function that two regions have copied', () => {
  const SOURCE = `first: bl - - - hash; addi 1 1 - 1; b - - - first
    second: bl - - - hash; addi 1 1 - 2; b - - - second
    patch: ldw 5 6 - 8; stw 5 6 - 0; b - - - second
    hash: mul 2 2 1; changed: addi 2 2 - 1; br - 15; addi 2 2 - 7`;

  function compiled() {
    const codeCache = new CodeCache();
    const machines = twins(SOURCE, 'adaptive', codeCache);
    const { fast, each, run } = machines;
    const { labels } = fast;
    /** Runs on from a label, and gives the share that was compiled. */
    const runFrom = (label) => {
      const before = fast.engine.effort.compiled;
      each(({ engine }) => Object.assign(engine, { pc: labels[label] }));
      run(fast.ticks + 601);
      return (fast.engine.effort.compiled - before) / 601;
    };
    for (const loop of ['first', 'second']) {
      // The loop is made to seem hot, and the function only worth copying.
      for (const offset of [0, 4, 8]) {
        codeCache.counts.set(labels[loop] + offset, 1e7).set(labels.hash + offset, 1);
      }
      codeCache.untilScan = 0;
      runFrom(loop);
    }
    const copies = codeCache.regions.filter(({ instructions }) => instructions.has(labels.changed));
    expect(copies).toHaveLength(2);
    return { ...machines, labels, runFrom };
  }

  test('changes in both when it is overwritten, and changes back on a restore', () => {
    const { plain, each, labels, runFrom } = compiled();
    const saved = plain.save();
    each(({ x }) => x.fill(BigInt(labels.changed), 6, 7));
    for (const label of ['patch', 'first']) runFrom(label);
    expect(plain.engine.ram.wordAt(labels.changed) & 0xfff).toBe(7);
    each((machine) => machine.restore(saved));
    for (const loop of ['first', 'second']) expect(runFrom(loop)).toBeGreaterThan(0.9);
  });

  test('stops at a breakpoint in both', () => {
    const { fast, labels } = compiled();
    fast.engine.setStops(new Set([labels.changed]));
    for (const loop of ['first', 'second']) {
      fast.engine.pc = labels[loop];
      expect(fast.engine.run(600).started).toBe(2);
    }
  });
});
