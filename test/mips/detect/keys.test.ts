import { expect, test } from 'vitest';
import { startProgram } from '../../../src/core/program.ts';
import { AWAIT_KEY, EXIT, mips, print } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const listed = (source) =>
  startProgram(mips(source))
    .controls.filter(({ label }) => label)
    .map(({ name, label, button }) => `${name} ${label} ${button ?? '-'}`);
const tests = (keys, register = '$t1') =>
  [...keys].map((key) => `beq ${register}, '${key}', poll`).join(';');

test.each([
  ['wasd', ['w Up up', 'a Left left', 's Down down', 'd Right right']],
  ['zqsd', ['z Up up', 'q Left left', 's Down down', 'd Right right']],
  ['xjk ', ['j Left left', 'k Right right', 'space Key space a', 'x Key X b']],
  ['aAdD', ['a Left left', 'd Right right']],
  ['AD', ['A Left left', 'D Right right']],
])('the keys "%s" get their usual places', (keys, expected) => {
  expect(listed(`${AWAIT_KEY}; ${tests(keys)}`)).toEqual(expected);
});

test('labels, comments and an exit tell what a key does', () => {
  const source = `${AWAIT_KEY}
    beq $t1, 'n', moveLeft
    beq $t1, 'm', poll # go right
    beq $t1, 'f', shoot_bullet
    beq $t1, 'h', togglePause
    bne $t1, 'e', poll; ${EXIT}
    moveLeft: j poll; shoot_bullet: j poll; togglePause: j poll`;
  expect(listed(source)).toEqual([
    'n Left left',
    'm Right right',
    'f Fire a',
    'h Pause start',
    'e Quit -',
  ]);
  const { controls } = startProgram(mips(source));
  expect(controls.find(({ name }) => name === 'h').repeat).toBeUndefined();
});

test.each([
  ['a return', `main: jal get; ${tests('jk', '$v0')}; get: ${AWAIT_KEY}; move $v0, $t1; jr $ra`],
  ['a call', `${AWAIT_KEY}; move $a1, $t1; jal act; j poll; act: ${tests('jk', '$a1')}; jr $ra`],
  [
    'a variable',
    `.data; k: .word 0; .text; ${AWAIT_KEY}; sw $t1, k; lw $s3, k; ${tests('jk', '$s3')}`,
  ],
  ['the stack', `${AWAIT_KEY}; sw $t1, 4($sp); li $t1, 0; lw $s3, 4($sp); ${tests('jk', '$s3')}`],
])('a key is followed through %s', (_, source) => {
  expect(listed(source)).toEqual(['j Left left', 'k Right right']);
});

test('a register that has been reused holds no key', () => {
  expect(listed(`${AWAIT_KEY}; ${tests('x')}; lw $t1, 0($gp); ${tests('@')}`)).toEqual([
    'x Key X a',
  ]);
});

test("a direction's name presses the program's own key", () => {
  const source = `${AWAIT_KEY}; ${print('$t1')}; ${tests('jk')}`;
  expect(play(mips(source), { keys: '0:left 100ms:right' }).wait(200).machine.output).toBe(
    '106 107 ',
  );
});

test('on the 128x128 display, arrows stand in for the letters that a program asks about', () => {
  const asks = [...'WASD'].map((key) => `li $t0, '${key}'; sw $t0, 0xffff0040`).join(';');
  const source = `li $t0, 0x101; sw $t0, 0xffff0000; sw $0, 0xffff0004; ${asks}`;
  const ups = startProgram(mips(source)).controls.filter(({ name, aliases }) =>
    [name, ...(aliases ?? [])].includes('up'),
  );
  expect(ups).toMatchObject([{ name: 'w', button: 'up' }]);
});
