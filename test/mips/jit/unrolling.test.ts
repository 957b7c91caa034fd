import { expect, test } from 'vitest';
import { hasStopped } from '../../../src/core/machine.ts';
import { Random } from '../../../src/core/random.ts';
import { board, twins } from './twins.ts';

const PROGRAMS = Number(process.env.JIT_PROGRAMS ?? 12);
/** A loop from one of these runs into a display, a new block, the end of RAM, a device or code. */
const STARTS = ['0x10007fe0', '0x1004ffe0', '0x103fffe0', '0x10000020', '0xffff0000', 'spare'];

/** A short loop that loads or stores, run again and again. An instruction that faults is skipped. */
function shortLoop(random) {
  const pick = (list) => list[random.below(list.length)];
  const access = (...mnemonics) => `${pick(mnemonics)} $t0, ${4 * random.below(3)}($s0)`;
  const step = () => `addiu $s0, $s0, ${pick([4, 4, 4, -4, 8, 1, 400])}`;
  const others = [
    step,
    () => access('sw', 'sh', 'sb', 'lw', 'lb'),
    () => pick(['addi $t0, $t0, 0x7000', 'li $t0, 0', 'move $s0, $s1', 'move $s1, $s0']),
  ];
  const body = [access('sw', 'sb', 'lw'), step(), 'addiu $t1, $t1, -1'];
  for (let i = random.below(4); i > 0; i--) body.splice(random.below(4), 0, pick(others)());
  return `
    again: la $s0, ${pick(STARTS)}
    move $s1, $s0
    addiu $t2, $t2, 1
    andi $t1, $t2, 15
    loop: ${body.join('\n')}
    bgtz $t1, loop
    spare: ${'nop\n'.repeat(24)}
    j again
    nop
    .ktext 0x80000180
    mfc0 $k0, $14
    addiu $k0, $k0, 4
    mtc0 $k0, $14
    eret`;
}

test('unrolled loops, stopped and watched at random, match the interpreter', () => {
  let compiled = 0;
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const random = new Random(seed);
    const { plain, fast, each, run } = twins(shortLoop(random), {
      engine: 'eager',
      selfModifying: true,
      delayedBranching: seed % 6 === 0,
      board: board(['bitmap', 'led-2bit'][seed % 2]),
    });
    const heard = [[], []];
    for (let stop = 0; stop < 16 && !hasStopped(plain); stop++) {
      run(plain.now + 1 + random.below(400));
      if (stop !== 8) continue;
      const start = (plain.cpu.registers[16] >>> 0) + 4 * random.below(4);
      const ranges = [{ start, end: start + 1 }];
      each((machine, i) => machine.watch({ ranges, store: () => heard[i].push(machine.now) }));
    }
    expect(heard[1], `seed ${seed}`).toEqual(heard[0]);
    compiled += fast.effort.compiled;
    each((machine) => machine.dispose());
  }
  expect(compiled).toBeGreaterThan(1000 * PROGRAMS);
});
