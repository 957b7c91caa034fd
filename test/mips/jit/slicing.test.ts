/** @module-tag slow */
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { start } from '../machine/start.ts';
import { randomProgram } from './random-programs.ts';
import { board, differences } from './twins.ts';

const PROGRAMS = Number(process.env.JIT_PROGRAMS ?? 20);
const TICKS = 2000;

test('random programs are checked alike in long bursts and tick by tick', () => {
  let findings = 0;
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const mode = { delayedBranching: seed % 4 === 0, selfModifying: seed % 5 === 0 };
    const source = randomProgram(new Random(seed), { ...mode, length: 60 });
    const checks = { mistakes: {}, convention: { exempt: new Set() } };
    const options = { ...mode, checks, clock: 20_000, board: board('bitmap') };
    const [whole, stepped] = [start(source, options), start(source, options)];
    whole.run(TICKS);
    for (let tick = 1; tick <= TICKS; tick++) stepped.run(tick);
    expect(differences(whole.save(), stepped.save(), `seed ${seed}`)).toEqual([]);
    findings += whole.diagnostics.length;
    for (const machine of [whole, stepped]) machine.dispose();
  }
  expect(findings).toBeGreaterThan(PROGRAMS);
});

test("a board's warning keeps its place among the findings of its burst", () => {
  const source = `lui $s0, 0xffff
    addu $t1, $t0, $t0
    sw $s0, 12($s0)
    sw $s0, 12($s0)
    addu $t3, $t2, $t2`;
  const machine = start(source, { checks: { mistakes: {} }, board: board('bitmap') });
  machine.run(100);
  expect(machine.diagnostics.map(({ line }) => line)).toEqual([2, 4, 5]);
});
