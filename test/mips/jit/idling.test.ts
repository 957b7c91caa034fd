/** @module-tag slow */
import { describe, expect, test, vi } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { FLAT_OUT_HZ } from '../../../src/machines/mips/options.ts';
import { call } from '../machine/start.ts';
import { board, twins } from './twins.ts';

const TIME = 'li $v0, 30\nsyscall\n';
const COUNT_FRAME = 'lw $t9, frames\naddi $t9, $t9, 1\nsw $t9, frames\n';

/** A game whose every frame ends in this wait, which begins with the time in `$s0`. */
const game = (wait, routines = '') => `
.data
frames: .word 0
.text
frame: ${TIME}move $s0, $a0
wait: ${wait}
${COUNT_FRAME}j frame
nop
${routines}`;

const SIXTEEN_MS = `${TIME}subu $t0, $a0, $s0\nbltu $t0, 16, wait\nnop`;
const ANY_KEY = 'lw $t0, 0xffff0000\nbeqz $t0, wait\nnop\nlw $t0, 0xffff0004';
const WAITS = {
  'on the clock': [game(SIXTEEN_MS)],
  'on the clock, with delay slots': [game(SIXTEEN_MS), { delayedBranching: true }],
  'on the clock, which the Pitt fork tells in $v0': [
    game(SIXTEEN_MS).replaceAll('$a0', '$v0'),
    { dialect: DIALECTS.pitt },
  ],
  'on the clock, flat out': [game(SIXTEEN_MS), { clock: FLAT_OUT_HZ }],
  'on a clock whose milliseconds are uneven': [game(SIXTEEN_MS), { clock: 1_234_567 }],
  'on the clock, through calls that save different things in one place': [
    game(
      'jal time\njal time\nsubu $t0, $v0, $s0\nbltu $t0, 16, wait',
      `time: addi $sp, $sp, -4\nsw $ra, ($sp)\njal ask\nlw $ra, ($sp)\naddi $sp, $sp, 4\njr $ra
      ask: ${TIME}move $v0, $a0\njr $ra`,
    ),
  ],
  'on the clock, in a loop that holds the time over one of its jumps back': [
    game(`j ask\ntest: bltu $t0, 16, wait\nj over\nask: ${TIME}subu $t0, $a0, $s0\nj test\nover:`),
  ],
  'on the clock and the keyboard at once': [
    game(`lw $t1, 0xffff0000\nbnez $t1, pressed\n${SIXTEEN_MS}\npressed: lw $t1, 0xffff0004`),
  ],
  'on the clock, counting in a register': [game(`addi $s1, $s1, 1\n${SIXTEEN_MS}`)],
  'on the clock, counting in memory': [game(`${COUNT_FRAME}${SIXTEEN_MS}`)],
  'by counting down': [game('li $t0, 100000\ndelay: addi $t0, $t0, -1\nbgtz $t0, delay')],
  'by counting down in steps that change from frame to frame': [
    game(`andi $t1, $t9, 3\naddi $t1, $t1, 1\nli $t0, 100000
      delay: sub $t0, $t0, $t1\nbgtz $t0, delay`),
  ],
  'on the clock, by a path and with a count that change from frame to frame': [
    game(
      `andi $t1, $t9, 1\nbeqz $t1, even\nandi $t1, $t9, 2\nadd $s1, $s1, $t1\neven: ${SIXTEEN_MS}`,
    ),
  ],
  'on the clock, keeping a part of the time': [
    game(`${TIME}srl $s1, $a0, 1\nxor $s2, $a0, $s1\n${SIXTEEN_MS}`),
  ],
  'on the ready bit': [game(ANY_KEY)],
  'on the ready bit, with sleeps of no time': [game(`${call(32, 0)}${ANY_KEY}`)],
  'on the code of the key': [game('lw $t0, 0xffff0004\nbeqz $t0, wait\nsw $zero, 0xffff0004')],
  'on held keys': [
    game('lw $t0, 0xffff0004\nbeqz $t0, wait\nsw $zero, 0xffff0000'),
    {},
    'led-framed',
  ],
  'on a question about a key': [
    game(
      'li $t0, 65\nsw $t0, 0xffff0044\nlw $t0, 0xffff0044\nbeqz $t0, wait\nsw $zero, 0xffff0004',
    ),
    {},
    'led-128',
  ],
  'for an interrupt': [
    game(
      'li $t0, 2\nsw $t0, 0xffff0000\nidle: beqz $k0, idle2\nj out\nidle2: j idle\nout: li $k0, 0',
      '.ktext 0x80000180\nlui $k1, 0xffff\nlw $k0, 4($k1)\neret',
    ),
  ],
};

/** Plays a second in uneven slices with some presses, and gives the share that was skipped. */
function play(source, options = {}, display = 'bitmap') {
  const { plain, fast, each, run } = twins(source, { board: board(display), ...options });
  const random = new Random(1);
  const { name } = plain.controls.find(
    ({ name, aliases }) => name === 'a' || aliases?.includes('a'),
  );
  for (let slice = 1; slice <= 40; slice++) {
    run(Math.floor(((slice - random.below(1000) / 1000) * plain.ticksPerSecond) / 40));
    for (const type of slice % 8 === 0 ? ['press', 'release'] : []) {
      each((machine) => machine.input({ type, control: name }));
    }
  }
  return { fast, share: fast.effort.skipped / fast.instructions };
}

describe('a loop that only waits is skipped, to the very same state', () => {
  test.each(Object.keys(WAITS))('%s', (name) => {
    const { fast, share } = play(...WAITS[name]);
    expect(fast.memory.peek(0x1001_0000)).toBeGreaterThanOrEqual(4);
    expect(share).toBeGreaterThan(0.8);
  });
});

describe('a loop that does anything else is run', () => {
  test.each([
    ['keeps a running sum', 'addi $s1, $s1, 1\naddu $s2, $s2, $s1'],
    ['counts in the FPU', 'li $t0, 1\nmtc1 $t0, $f0\nadd.s $f2, $f2, $f0'],
    ['draws random numbers', `${call(41, 0)}li $a0, 0`],
    ['prints', call(11, 46)],
    ['sends to the display', 'sw $s0, 0xffff000c'],
  ])('one that %s', (_, work) => {
    expect(play(game(`${work}\n${SIXTEEN_MS}`), { clock: 200_000 }).share).toBe(0);
  });
});

test('two presses of one key are both read by a loop that ignores them', () => {
  const { plain, each, run } = twins('loop: lw $zero, 0xffff0004\nj loop', {
    board: board('text'),
  });
  for (let tick = 20_000; tick < 40_000; tick += 997) {
    run(tick);
    for (let i = 0; i < 5; i++) each((machine) => machine.input({ type: 'press', control: 'a' }));
  }
  run(50_000);
  expect(plain.memory.peek(0xffff_0000)).toBe(0);
});

test('a watcher hears every turn of a loop that it looks at', () => {
  for (const watcher of [
    (hear) => ({ syscall: hear }),
    (hear) => ({ service: 30, syscall: hear }),
    (hear) => ({ ranges: [{ start: 0xffff_0000, end: 0xffff_0004 }], load: hear }),
    (hear, address) => ({ stops: new Set([address]), before: hear }),
  ]) {
    const { each, run } = twins(game(`lw $t1, 0xffff0000\n${SIXTEEN_MS}`));
    const ticks = each((machine) => {
      const heard = [];
      const { address } = machine.image.symbols.find(({ name }) => name === 'wait');
      machine.watch(watcher(() => void heard.push(machine.now), address));
      return heard;
    });
    run(50_000);
    expect(ticks[1].join()).toBe(ticks[0].join());
    expect(ticks[0].length).toBeGreaterThan(5000);
  }
});

test('a watcher of one system call does not keep a loop of another from being skipped', () => {
  const { each, fast, run } = twins(game(SIXTEEN_MS));
  const sleeps = vi.fn();
  each((machine) => machine.watch({ service: 32, syscall: sleeps }));
  run(2_000_000);
  expect(sleeps).not.toHaveBeenCalled();
  expect(fast.effort.skipped).toBeGreaterThan(1_000_000);
});

test.each([20_000, 50_000, 100_000, 200_000])(
  'waits are skipped as soon as before, after every call was watched for %i ticks',
  (ticks) => {
    const { fast } = twins(game(SIXTEEN_MS));
    fast.run(200_000);
    const unwatch = fast.watch({ syscall: () => undefined });
    fast.run(200_000 + ticks);
    unwatch();
    fast.run(3_000_000);
    const before = fast.effort.skipped;
    fast.run(4_000_000);
    expect(fast.effort.skipped - before).toBeGreaterThan(950_000);
  },
);

test('a skip that ends at the end of a run leaves the state of the last delayed jump', () => {
  const source = 'loop: jal f\nnop\nj loop\nnop\nf: nop\njr $ra\nnop';
  const { fast, run } = twins(source, { delayedBranching: true });
  for (let slice = 1; slice <= 60; slice++) run(slice * 10_000 + (slice % 5));
  expect(fast.effort.skipped).toBeGreaterThan(200_000);
});

test.each([
  ['on the clock', SIXTEEN_MS],
  [
    'that tests its counter before it steps it',
    'li $t0, 9000\ndelay: beqz $t0, over\naddi $t0, $t0, -1\nlw $t1, 0xffff0004\nj delay\nover:',
  ],
])('a wait %s is skipped up to its last turns', (_, wait) => {
  const { fast, run } = twins(game(wait), { board: board('bitmap') });
  run(fast.ticksPerSecond);
  const [before, frames] = [fast.effort, fast.memory.peek(0x1001_0000)];
  run(2 * fast.ticksPerSecond);
  const ran = fast.effort.interpreted + fast.effort.compiled - before.interpreted - before.compiled;
  expect(ran / (fast.memory.peek(0x1001_0000) - frames)).toBeLessThan(100);
});

test('a limit on instructions is met on the same one', () => {
  const { fast, run } = twins(game(ANY_KEY), { stepLimit: 1_000_003 });
  run(2_000_000);
  expect([fast.status, fast.instructions]).toEqual(['limit', 1_000_003]);
  expect(fast.effort.skipped).toBeGreaterThan(900_000);
});

test('a lost return is reported at the same moment', () => {
  const { fast, run } = twins('jal f\nf: jal g\nli $t0, 1\nli $t1, 2\njr $ra\ng: jr $ra');
  run(2_000_000);
  expect(fast.status).toBe('fault');
});

test('a counted loop overflows on the same instruction', () => {
  const { fast, run } = twins('li $t0, 0x7ff00000\nloop: addi $t0, $t0, 1\nj loop');
  run(3_000_000);
  expect(fast.failure.text).toBe('arithmetic overflow');
  expect(fast.effort.skipped).toBeGreaterThan(1_900_000);
});
