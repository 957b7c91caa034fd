import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startProgram } from '../../src/core/program.ts';
import { valuesOf } from '../../src/core/settings.ts';
import example from '../../src/load/examples/centipede-mips.ts';
import { watchConvention } from '../../src/machines/mips/convention/index.ts';
import { machineContract } from '../support/contract.ts';
import { EXIT, mips } from '../support/mips.ts';
import { play } from '../support/play.ts';

/** Each statement is a line, so a finding reads "line: message". */
function findings(source, set = {}) {
  const machine = startProgram(mips(source), { convention: true, clock: 1_000_000, ...set });
  machine.run(20_000);
  const warnings = machine.diagnostics.filter(({ severity }) => severity === 'warning');
  return warnings.map(({ line, message }) => `${line}: ${message}`);
}

const mistake = (name) =>
  readFileSync(`test/mips/cases/mistakes/${name}.s`, 'utf8').replaceAll(';', ',');
const PUSH = (register) => `addiu $sp, $sp, -4; sw ${register}, 0($sp)`;
const POP = (register) => `lw ${register}, 0($sp); addiu $sp, $sp, 4`;

describe('a breach is found once, with its line and values', () => {
  test.each([
    [
      'clobber-s0',
      '7: step does not restore $s0: it was 5 at the call, and is 9 at the return on line 8.',
    ],
    [
      'stale-temp',
      '5: The program reads $t0 (3), which has not been set since "jal leaf" on line 4.',
    ],
    [
      'lost-ra',
      '7: outer returns to 0x00400010, and not to its call on line 3, because "jal inner"',
    ],
  ])('in %s', (name, finding) => {
    expect(findings(mistake(name))).toEqual([expect.stringContaining(finding)]);
  });

  test.each([
    [
      `li $t1, 4; jal f; ${EXIT}; f: add $v0, $t1, $t1; jr $ra`,
      '5: f reads $t1 (4) before setting it',
    ],
    [`li $a0, 7; jal f; li $v0, 1; syscall; ${EXIT}; f: jr $ra`, '4: The program reads $a0 (7)'],
    [`li $a1, 7; jal f; jal g; ${EXIT}; f: jr $ra; g: move $v0, $a1; jr $ra`, '7: g reads $a1 (7)'],
    [`jal f; sw $a2, ($gp); ${EXIT}; f: li $a2, 6; jr $ra`, '2: The program reads $a2 (6)'],
    [`jal f; ${EXIT}; f: addiu $sp, $sp, -8; jr $ra`, '4: f does not restore $sp'],
    [`la $t9, f; jalr $t9; ${EXIT}; f: li $fp, 1; jr $ra`, '5: f does not restore $fp'],
    [
      'nop; sw $0, -8($sp); lw $t0, -8($sp)',
      '3: The program reads 0x7fffeff4, which is 8 bytes below',
    ],
    ['addiu $t1, $sp, -4; lw $t0, ($t1)', '2: The program reads 0x7fffeff8'],
  ])('in %s', (source, finding) => {
    expect(findings(source)).toEqual([expect.stringContaining(finding)]);
  });

  test('in a loop, with the value that it first had', () => {
    const source = 'li $s0, 0; loop: move $t0, $s0; jal f; addi $s0, $t0, 1; j loop; f: jr $ra';
    expect(findings(source)).toEqual([expect.stringContaining('4: The program reads $t0 (0)')]);
  });

  test('in the routine at fault, and not in those that called it', () => {
    const outer = `outer: ${PUSH('$ra')}; jal inner; ${POP('$ra')}; jr $ra`;
    expect(findings(`jal outer; ${EXIT}; ${outer}; inner: li $s3, 1; jr $ra`)).toEqual([
      expect.stringContaining('inner does not restore $s3'),
    ]);
  });

  test("on the routine's own line, though a callee has saved and restored the register", () => {
    const outer = `outer: li $s0, 1; ${PUSH('$ra')}; jal inner; ${POP('$ra')}; jr $ra`;
    const inner = `inner: ${PUSH('$s0')}; li $s0, 2; ${POP('$s0')}; jr $ra`;
    expect(findings(`jal outer; ${EXIT}; ${outer}; ${inner}`)).toEqual([
      expect.stringContaining('4: outer does not restore $s0'),
    ]);
  });

  test('with delayed branching, where a slot belongs to its caller', () => {
    const source = `jal f; li $a0, 1; move $v0, $t0; ${EXIT}; f: jr $ra; move $v0, $a0`;
    expect(findings(source, { delayedBranching: true })).toEqual([
      expect.stringContaining('3: The program reads $t0'),
    ]);
  });
});

describe('nothing is found', () => {
  const recursive = `${PUSH('$ra')}; ${PUSH('$s0')}; move $s0, $a0; beqz $a0, done; addi $a0, $a0, -1
    jal f; add $v0, $v0, $s0; done: ${POP('$s0')}; ${POP('$ra')}; jr $ra`;
  const handler =
    '.ktext 0x80000180; move $k0, $t0; mfc0 $k1, $14; addiu $k1, $k1, 4; mtc0 $k1, $14; eret';
  test.each([
    ['clean idioms', mistake('clean-idioms')],
    ['deep recursion', `li $v0, 0; li $a0, 600; jal f; ${EXIT}; f: ${recursive}`],
    [
      'saved temporaries',
      `jal f; ${EXIT}; f: ${PUSH('$t0')}; sw $t1, ($gp); ${POP('$t0')}; jr $ra`,
    ],
    ['zeroing', `jal f; sub $t0, $t0, $t0; and $t1, $t1, $0; andi $t2, $t2, 0; ${EXIT}; f: jr $ra`],
    ['an unaligned load', `jal f; ulw $t0, 1($gp); ${EXIT}; f: jr $ra`],
    [
      "a system call's results",
      `jal f; li $v0, 30; syscall; add $t0, $a0, $a1; ${EXIT}; f: jr $ra`,
    ],
    ['jal as a jump', `jal f; ${EXIT}; f: move $v1, $ra; jal on; on2: jr $v1; on: j on2`],
    [
      'a call made by hand',
      `jal f; ${EXIT}; f: move $v1, $ra; la $ra, on; j g; on: jr $v1; g: jr $ra`,
    ],
    ['a branch that does not link', `li $t0, -1; bgezal $t0, f; move $a0, $t0; ${EXIT}; f: jr $ra`],
    ['any random stream', `jal f; li $a1, 9; li $v0, 42; syscall; ${EXIT}; f: jr $ra`],
    ['a handler', `jal f; teq $0, $0; ${EXIT}; f: jr $ra; ${handler}`],
  ])('in %s', (_, source) => {
    expect(findings(source)).toEqual([]);
  });

  test('in a whole game of the example Centipede', { tags: ['slow'] }, () => {
    const set = { convention: true };
    const { machine } = play(example, { set, bot: true }).wait(400_000);
    expect(machine.instructions).toBeGreaterThan(1_000_000);
    expect(machine.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
  });

  test('with the check off', () => {
    expect(findings(mistake('clobber-s0'), { convention: false })).toEqual([]);
  });
});

test('an exempt routine is not judged, and may be trusted with what it leaves alone', () => {
  const source = `li $a0, 1; jal _set; add $v0, $a0, $t0; ${EXIT}; _set: li $s0, 1; li $t0, 9; jr $ra`;
  expect(findings(source)).toHaveLength(3);
  expect(findings(source, { exempt: '_SET, _get' })).toEqual([
    'undefined: There is no routine "_get" to exempt.',
    expect.stringContaining('3: The program reads $t0 (9)'),
  ]);
});

test('a watch from the middle of a run gives the call graph, and no false finding', () => {
  const game = play(example, { bot: true }).wait(3000.05);
  const watch = watchConvention(game.machine);
  game.wait(20_000);
  expect(watch.findings).toEqual([]);
  expect(watch.callGraph()).toMatch(/^ +update_centipedes \(line \d+, \d+ calls\)\n +\w+/m);
});

describe('a watch lets a wait be skipped', () => {
  const watched = (source, engine) => {
    const program = mips(source);
    const machine = program.start(
      valuesOf(program.settings({ clock: 1_000_000, warnings: 'off' })),
      1,
      engine,
    );
    const watch = watchConvention(machine);
    machine.run(300_000);
    return { findings: watch.findings, callGraph: watch.callGraph(), ...machine.effort };
  };
  const COUNT = 'li $s0, 40000; wait: addiu $s0, $s0, -1; bnez $s0, wait';

  test.each([
    ['after it', `jal f; ${COUNT}; move $v0, $t0; ${EXIT}; f: jr $ra`],
    [
      'in a wait that follows at once',
      `${COUNT}; jal f; li $s0, 9000; next: move $v0, $t0; addiu $s0, $s0, -1; bnez $s0, next; ${EXIT}; f: jr $ra`,
    ],
    [
      'in a wait that has run before',
      `li $s1, 2; again: li $s0, 40000; wait: move $v0, $t0; addiu $s0, $s0, -1; bnez $s0, wait
      jal f; addiu $s1, $s1, -1; bnez $s1, again; ${EXIT}; f: jr $ra`,
    ],
  ])('and still finds a breach %s', (_, source) => {
    const { findings, skipped } = watched(source);
    expect(skipped).toBeGreaterThan(0);
    expect(findings).toHaveLength(1);
    expect(findings).toEqual(watched(source, 'interpreter').findings);
  });

  test('unless it makes calls, which are all counted', () => {
    const source = `li $s0, 30000; wait: jal f; addiu $s0, $s0, -1; bnez $s0, wait; ${EXIT}; f: jr $ra`;
    expect(watched(source).callGraph).toContain('30000 calls');
  });
});

machineContract('A MIPS game with the convention checked', example, {
  choices: { convention: true },
  ms: 2000,
  runs: 3,
});

test('after recursion too deep to remember, the innermost calls are still judged', () => {
  const source = (leaf) => `li $a0, 700; jal down; jal last; ${EXIT}
    down: beqz $a0, leaf; ${PUSH('$ra')}; addiu $a0, $a0, -1; jal down; ${POP('$ra')}; jr $ra
    leaf: ${leaf}; jr $ra
    last: li $s1, 1; jr $ra`;
  const [s0, s1] = ['$s0', '$s1'].map((name) => expect.stringContaining(`restore ${name}`));
  expect(findings(source('nop'))).toEqual([s1]);
  expect(findings(source('li $s0, 1'))).toEqual([s0, s1]);
});
