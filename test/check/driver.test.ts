/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { Driver } from '../../src/check/driver.ts';
import { ProgramError } from '../../src/check/verdict.ts';
import { Timeline } from '../../src/core/timeline.ts';
import { load } from '../../src/load/index.ts';
import { EXIT, mips, sleep } from '../support/mips.ts';

const count = (loops, name) => `li $t9, ${loops}; ${name}: addiu $t9, $t9, -1; bnez $t9, ${name}`;
const POLL_KEYS = 'lw $t8, 0xffff0000';
const POLL_CLOCK = 'li $v0, 30; syscall';
const fill = (value, name) =>
  `li $t0, 0; ${name}: sw ${value}, 0($s7); addiu $t0, $t0, 4; addu $s7, $s6, $t0; bne $t0, 256, ${name}; move $s7, $s6`;

/** Wipes 256 bytes, does `between`, fills them with the next of three values and does `after`. */
function painter(between, after, set) {
  const base = set.display === 'bitmap' ? '0x10010000' : '0xffff0008';
  const program = mips(`li $s6, ${base}; move $s7, $s6
    frame: addiu $s0, $s0, 1; rem $s1, $s0, 3; addiu $s1, $s1, 1; mul $s1, $s1, 0x01010101
    ${fill('$zero', 'wipe')}; ${between}; ${fill('$s1', 'paint')}; ${after}; j frame`);
  return new Driver(program, { set: { clock: 2_000_000, ...set } });
}

describe('settled pictures', () => {
  const BYTES = { display: 'led-byte' };
  test.each([
    [
      'sleeps, and polls and thinks as it draws',
      `${POLL_KEYS}; ${count(9000, 'think')}`,
      sleep(30),
    ],
    ['counts to wait', POLL_KEYS, count(30_000, 'delay')],
    [
      'watches the clock',
      POLL_KEYS,
      `${POLL_CLOCK}; addiu $s2, $a0, 30; wait: ${POLL_CLOCK}; subu $t1, $a0, $s2; bltz $t1, wait`,
    ],
    ['never waits', '', POLL_KEYS],
    ['never waits, and polls the keys as it draws', POLL_KEYS, POLL_CLOCK],
  ])('are whole, and none is missed, for a program that %s', (_, between, after) => {
    const game = painter(between, after, BYTES);
    const seen = [game.wait(3.3).settledPicture()];
    while (seen.length < 20) seen.push(game.nextPicture());
    const colours = seen.map((picture) => picture.at(0, 0));
    expect(seen.map((picture, i) => picture.count(colours[i]))).toEqual(Array(20).fill(256));
    expect(colours.slice(1)).toEqual(colours.slice(0, -1).map((colour) => (colour % 3) + 1));
  });

  test('are whole on the Bitmap Display, where the plain picture is not', () => {
    const game = painter(count(2000, 'think'), sleep(1), { display: 'bitmap', bitmap: '8x8' });
    const dark = { plain: 0, settled: 0 };
    for (let i = 0; i < 30; i++) {
      dark.plain += game.wait(1.7).picture().count(0);
      dark.settled += game.settledPicture().count(0);
    }
    expect(dark.plain).toBeGreaterThan(0);
    expect(dark.settled).toBe(0);
  });

  test('follow a program from one habit to another, and to its last picture', () => {
    const dot = (at) => `li $t0, 1; sb $t0, ${0xffff0008 + at}`;
    const source = `${dot(0)}; ${sleep(50)}; ${dot(1)}; ${count(400_000, 'a')}; ${dot(2)}; li $v0, 5; syscall; ${dot(3)}; ${EXIT}`;
    const game = new Driver(mips(source), { set: BYTES });
    const next = () => game.nextPicture(2000)?.count(1);
    expect([game.settledPicture().count(1), next(), next(), next()]).toEqual([1, 2, 3, undefined]);
    game.type('1\n');
    expect([next(), next(), game.status]).toEqual([4, undefined, 'ended']);
  });

  test('can be followed with no copies, until one is wanted', () => {
    const game = painter('', sleep(30), BYTES);
    const colours = [];
    expect(game.nextScreen(({ pixels }) => colours.push(pixels[255]) === 4)).toBe(true);
    expect(colours).toEqual([2, 3, 1, 2]);
    expect(game.nextScreen(() => false, 100)).toBe(false);
  });

  test('come from a program that draws without any pause', () => {
    const game = painter('', '', BYTES);
    expect([game.nextPicture(), game.nextPicture()]).not.toContain(undefined);
  });

  test('leave the run as it would have been, key scripts included', async () => {
    const program = await load({ builtIn: 'centipede-mips' });
    const start = () => new Driver(program, { keys: '130ms:left+400ms 700ms:up' });
    const watched = start();
    while (watched.timeMs < 2000) watched.nextPicture(2000 - watched.timeMs);
    const plain = start().wait(2000);
    expect(watched.inputLog).toEqual(plain.inputLog);
    expect(watched.machine.save()).toEqual(plain.machine.save());
  });

  test.each(['snake', 'snake-8051'])('of %s move on by a step at a time', async (builtIn) => {
    const game = new Driver(await load({ builtIn }));
    game.wait(1500).press('start').wait(100).press('up').settledPicture();
    const times = Array.from({ length: 4 }, () => game.nextPicture() && game.timeMs);
    expect(times[3] - times[2]).toBeGreaterThan(100);
    expect(times[3] - times[2]).toBeCloseTo(times[2] - times[1], -1.5);
  });
});

describe('inside MIPS', () => {
  const source = `.data; total: .word 7; name: .asciiz "Ada"; .text
    main: lw $a0, total; li $v0, 1; syscall; ${EXIT}
    fact: li $v0, 1; beqz $a0, out; addiu $sp, $sp, -8; sw $ra, 0($sp); sw $a0, 4($sp); addiu $a0, $a0, -1
      jal fact; lw $a0, 4($sp); lw $ra, 0($sp); addiu $sp, $sp, 8; mul $v0, $v0, $a0; out: jr $ra
    swap: lw $t0, 0($a0); lw $t1, 4($a0); sw $t1, 0($a0); sw $t0, 4($a0); li $s0, -5; jr $ra
    first: lbu $v0, 0($a0); jr $ra
    crash: lw $t0, 1($zero)
    spin: addiu $t0, $t0, 1; j spin
    quit: ${EXIT}`;
  const start = (options = {}) => new Driver(mips(source), options);

  test('calls functions, and then the program goes on', () => {
    const run = start();
    const { mips: inside } = run;
    expect([inside.call('fact', 5), inside.call('fact', 10)]).toEqual([120, 3_628_800]);
    const pair = inside.place([1, -2]);
    inside.call('fact', 3);
    inside.call('swap', pair);
    expect([inside.words(pair, 2), inside.register('$s0')]).toEqual([[-2, 1], -5]);
    expect([inside.call('first', 'name'), inside.call('first', inside.place('z'))]).toEqual([
      65, 122,
    ]);
    expect([inside.word('total'), inside.string('name')]).toEqual([7, 'Ada']);
    inside.write('total', [99]);
    expect([...inside.syscalls(() => run.finish())]).toEqual([1, 10]);
    expect(run.output).toBe('99');

    const again = start().machine;
    new Timeline(again, run.inputLog).run(run.inputLog.end);
    expect(again.save()).toEqual(run.machine.save());
  });

  test('calls a function that has been compiled, and one with a delay slot', {
    tags: ['slow'],
  }, () => {
    const { mips: inside } = start();
    const results = Array.from({ length: 3000 }, () => inside.call('fact', 12));
    expect(new Set(results)).toEqual(new Set([479_001_600]));
    const delayed = new Driver(mips('main: nop; f: jr $ra; addiu $v0, $a0, 1'), {
      set: { delayedBranching: true },
    });
    expect(delayed.mips.call('f', 1)).toBe(2);
  });

  test.each([
    ['absent', /no label "absent"/],
    ['total', /no code at total/],
    ['crash', /crash did not return. The program stopped at line \d+ of game.asm/],
    ['spin', /spin did not return. The program reached the limit of 10,000 instructions/],
    ['quit', /quit did not return. The program ended/],
  ])('says why %s cannot be called', (label, message) => {
    const call = () => start({ limits: { instructions: 10_000 } }).mips.call(label);
    expect(call).toThrow(ProgramError);
    expect(call).toThrow(message);
  });
});
