import { expect, test } from 'vitest';
import { Driver } from '../../src/check/driver.ts';
import { grade } from '../../src/check/grade.ts';
import { folderOf } from '../../src/core/files.ts';
import { filesOf, mips } from '../support/mips.ts';

async function verdict(source, expected) {
  const run = ({ start, fail }) => {
    if (start().mips.call('f', 3) !== expected) fail('Wrong.');
  };
  const folder = folderOf(filesOf({ 'a.asm': source.replaceAll(';', '\n') }));
  const { checks } = await grade({ title: 'T', checks: [{ name: 'f', points: 1, run }] }, folder);
  return `${checks[0].status}: ${checks[0].message}`;
}

test.each([
  ['addu $v0, $v0, $a0', 3, /^failed: Wrong. \$v0 was never set before f read it on line 1/],
  ['nop', 0, /^failed: .*\$v0 was never set\.$/],
  ['addu $v0, $t3, $a0', 3, /^failed: .*\$t3 was never set/],
  ['addu $v0, $s2, $a0', 3, /^failed: .*\$s2 was never set/],
  ['addu $v0, $a1, $a0', 3, /^failed: .*\$a1 was never set/],
  ['mfhi $v0', 0, /^failed/],
  ['lw $v0, ($t0)', 0, /^failed: f did not return.*\$t0 was never set/],
  ['sw $s0, -4($sp); xor $v0, $v0, $v0', 0, /^passed: $/],
  ['sw $s0, -4($sp); li $v0, 1', 0, /^failed: Wrong\.$/],
])('a call of "%s" cannot rely on a register that is 0 by luck', async (body, expected, said) => {
  expect(await verdict(`f: ${body}; jr $ra`, expected)).toMatch(said);
});

test.each([
  ['mars', 'né€', 'né¬'],
  ['spim', 'né€😀', 'né€😀'],
])('in %s, a string is placed and read as the assembler stores it', (dialect, text, read) => {
  const program = mips(`.data\ns: .asciiz "${text}"\nend: .byte 1\n.text\nmain: jr $ra`);
  const inside = new Driver(program, { set: { dialect } }).mips;
  const length = inside.address('end') - inside.address('s');
  expect(inside.bytes(inside.place(text), length)).toEqual(inside.bytes('s', length));
  expect(inside.string('s')).toBe(read);
});

test('a string of more than 64 kB is read whole', () => {
  const inside = new Driver(mips('f: jr $ra')).mips;
  expect(inside.string(inside.place('a'.repeat(66_000)))).toHaveLength(66_000);
});

test('the junk follows the seed', () => {
  const junk = (seed) => new Driver(mips('f: jr $ra'), { seed }).mips.call('f');
  expect(junk(1)).toBe(junk(1));
  expect(junk(1)).not.toBe(junk(2));
});

test('a register that was set for a call is kept, and the junk goes afterwards', () => {
  const run = new Driver(mips('f: addu $v0, $t0, $s0; addu $v0, $v0, $s1; jr $ra'));
  run.mips.setRegister('$t0', 0).setRegister('$s0', 0).setRegister('$s1', 7);
  expect(run.mips.call('f')).toBe(7);
  expect([run.mips.register('$t1'), run.mips.register('$s2')]).toEqual([0, 0]);
});

test.each(['lw $t1, ($sp)', 'nop'])(
  'a function that does not load $ra is told so, after %s',
  (load) => {
    const source = `f: blez $a0, base; addiu $sp, $sp, -8; sw $ra, ($sp); addiu $a0, $a0, -1; jal f
    ${load}; li $t0, 2; more: addiu $t0, $t0, -1; bgtz $t0, more; addiu $sp, $sp, 8; jr $ra; base: jr $ra`;
    expect(() => new Driver(mips(source)).mips.call('f', 5)).toThrow('replaced $ra');
  },
);

test('an exempt routine does not hide a temporary that was kept across another call', () => {
  const findings = (calls) => {
    const run = new Driver(
      mips(`li $t0, 5; ${calls}; move $a0, $t0; li $v0, 10; syscall; f: jr $ra
        led: sw $t0, -4($sp); move $t9, $ra; li $t0, 1; jal f; move $ra, $t9; lw $t0, -4($sp); jr $ra`),
    );
    const { findings } = run.mips.convention(() => run.finish(), ['led']);
    return findings.map(({ diagnostic }) => diagnostic.message);
  };
  expect(findings('jal f; jal led')).toEqual([expect.stringMatching(/\$t0.*"jal f" on line 2/)]);
  expect(findings('jal led')).toEqual([]);
});

test("a rubric stops a flood at its own limit of output, and not at the program's", async () => {
  const run = ({ start }) => {
    const { output, trouble } = start({ limits: { output: 5000 } }).finish();
    return `${output.length < 6000} ${trouble}`;
  };
  const folder = folderOf(filesOf({ 'a.asm': 'li $a0, 65\nli $v0, 11\na: syscall\nj a' }));
  const { checks } = await grade({ title: 'T', checks: [{ name: 'f', points: 1, run }] }, folder);
  expect(checks[0].message).toMatch(/^true .*limit of 5,000 characters of output/);
});
