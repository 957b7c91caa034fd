/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/hosts/export/png.ts';
import { start } from '../../src/hosts/library/open.ts';
import { gradeFiles } from '../check/support.ts';
import { hexOf } from '../mcs51/firmware.ts';
import { AWAIT_KEY, sleep } from '../support/mips.ts';
import { asm, rubricOf, verdict } from './support.ts';

/** Grades all at once, since firmware is slow to load. A check that passes has no message. */
async function messages(checks, program, files = {}) {
  const lines = checks.map((check, i) => `  - { name: c${i}, ${check} }`);
  const rubric = await rubricOf(`checks:\n${lines.join('\n')}`, files);
  return (await gradeFiles(rubric, program)).checks.map(({ message }) => message);
}

const UART_SET_UP = 'MOV SCON,#0x50; MOV TMOD,#0x20; MOV TH1,#0xfd; SETB TR1';
const ECHOES = {
  8051: {
    'echo.hex': hexOf(
      UART_SET_UP,
      '',
      'JNB RI,$; CLR RI; MOV A,SBUF; MOV SBUF,A; JNB TI,$; CLR TI',
    ),
  },
  Pi: {
    'kernel8.img': new Uint8Array(
      Uint32Array.of(
        0xd2a7e400, // movz x0, 0x3f20, lsl 16
        0xf2820000, // movk x0, 0x1000
        0xb9401801, // poll: ldr w1, [x0, 0x18]
        0x3727ffe1, // tbnz w1, 4, poll
        0xb9400001, // ldr w1, [x0]
        0xb9000001, // str w1, [x0]
        0x17fffffc, // b poll
      ).buffer,
    ),
  },
};

test.for(Object.entries(ECHOES))(
  'console cases on the %s',
  { tags: ['slow'] },
  async ([, files]) => {
    const cases = [
      'input: [ab, c], output: [ab, c], match: exact',
      'input: [ab, c], output: ab, at: 200ms',
      'input: ab, output: ab, at: 200ms, budget: 10',
      'input: ab, output: ab, at: 200ms, convention: true',
    ];
    expect(await messages(cases, files)).toEqual([
      '',
      expect.stringMatching(/^On line 2/),
      expect.stringMatching(/The budget is 10\./),
      expect.stringMatching(/cannot be checked in this kind of program/),
    ]);
  },
);

test('firmware that clears RI before each prompt is given every line of a case', async () => {
  const driver = `
    line: JNB RI,$; CLR RI; MOV A,SBUF; MOV SBUF,A; JNB TI,$; CLR TI; CJNE A,#10,line; RET
    delay: MOV R6,#50; again: DJNZ R7,$; DJNZ R6,again; RET`;
  const hex = hexOf(UART_SET_UP, driver, 'LCALL delay; CLR RI; LCALL line');
  const check = 'input: [one, two, six], output: [one, two, six]';
  expect(await messages([check, `${check}, at: 2s`], { 'lines.hex': hex })).toEqual(['', '']);
  // The case ends while lines are still to come, at a time that falls between two ticks.
  const cutShort = `input: [${Array(20).fill('one')}], contains: one, at: 402ms, set: { crystal: 11.0592 }`;
  expect(await messages([cutShort], { 'lines.hex': hex })).toEqual(['']);
});

const GAMES = { 8051: 'examples/snake-8051/snake.hex', Pi: 'examples/snesk-pi/kernel8.img' };

test.for(Object.entries(GAMES))('picture cases on the %s', { tags: ['slow'] }, async ([, path]) => {
  const game = { [path]: readFileSync(path) };
  const png = encodePng((await start(path)).wait(600).settledPicture());
  const cases = [
    'picture: title.png, at: 600ms',
    'picture: title.png, at: 600ms, keys: 300ms:start',
    'picture: changes, keys: 300ms:start, at: 600ms',
  ];
  const said = await messages(cases, game, { 'title.png': png });
  expect(said).toEqual(['', expect.stringMatching(/dots differ/), '']);
});

const BITMAP = 'set: { display: bitmap, bitmap: 4x4, base: gp }';
const paint = (offset) => `li $t2, 0xff0000; sw $t2, ${offset}($gp)`;
const onKey = (action) => `main: ${paint(0)}; again: ${AWAIT_KEY}; ${action}; j again`;
const BLINKER = `main: lw $t0, ($gp); xori $t0, $t0, 255; sw $t0, ($gp); ${sleep(100)}
  lw $t0, 0xffff0000; beqz $t0, main; lw $t0, 0xffff0004; j main`;

test.each([
  ['picture: changes, keys: 1s:a', onKey(paint(4)), /^passed/],
  ['picture: changes, keys: 1s:a, area: { y: 1 }', onKey(paint(4)), /^failed: The keys/],
  ['picture: changes, startKeys: 0:b, keys: 1s:a', onKey(paint(4)), /^failed: The keys/],
  ['picture: changes, keys: 1s:a', BLINKER, /^failed: The keys \(1s:a\) made no difference/],
  ['picture: changes', BLINKER, /^passed/],
  ['picture: changes', onKey('nop'), /^failed: The picture did not change/],
  ['picture: changes, keys: 1s:P3.2', onKey('nop'), /^review: The key could not be pressed/],
])('%s: %#', async (check, program, said) => {
  expect(await verdict(check, program, { top: BITMAP })).toMatch(said);
});

test("a picture is the solution's, or a PNG at any scale", { tags: ['slow'] }, async () => {
  const pixels = new Uint32Array(16).fill(0xff0000, 0, 2);
  const files = {
    's.asm': asm(onKey(paint(4))),
    'p.png': encodePng({ width: 4, height: 4, pixels, palette: null }, 3),
  };
  const options = { top: `${BITMAP}\nsolution: s.asm`, files };
  for (const picture of ['solution', 'p.png']) {
    const check = `picture: ${picture}, keys: 1s:a`;
    expect(await verdict(check, onKey(`${sleep(3000)}; ${paint(4)}`), options)).toBe('passed');
    expect(await verdict(check, onKey(paint(8)), options)).toBe(
      'failed: 2 dots differ from the expected picture. At x 1, y 0, expected #ff0000 but saw #000000.',
    );
    expect(await verdict(`${check}, wrongDots: 2`, onKey(paint(8)), options)).toBe('passed');
  }
});
