import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  dotsOf,
  hexOf,
  I2C,
  ks0108Picture,
  load,
  parallel,
  SERIAL,
  SSD1306_START,
  ST7920_START,
  wiring,
} from '../../mcs51/firmware.ts';
import { scratch } from '../../support/cli.ts';
import { machineContract } from '../../support/contract.ts';
import { play } from '../../support/play.ts';
import { isProgramMissing } from '../../support/programs.ts';

/** The UART reports what firmware saw. `pause` takes R2 times half a millisecond. */
const UART = 'MOV TMOD,#0x20; MOV TH1,#0xff; SETB TR1; MOV SCON,#0x50';
const ROUTINES = `
  print: MOV SBUF,A; JNB TI,$; CLR TI; RET
  pause: MOV R3,#250; DJNZ R3,$; DJNZ R2,pause; RET`;
const print = (character) => `MOV A,#${character.charCodeAt(0)}; LCALL print`;
const pause = (ms) => `MOV R2,#${2 * ms}; LCALL pause`;
/** Debounces, prints, and waits for the release. */
const key = (pin, name) => `
  JB ${pin},not${name}; ${pause(20)}; JB ${pin},not${name}; ${print(name)}; JNB ${pin},$
  not${name}: NOP`;
const firmware = (loop, main = '', more = '') =>
  load(hexOf(`${UART}; ${main}`, ROUTINES + more, loop));

/** Prints the port's low half for each row of P1.4 to P1.7 that has a key down. */
const SCAN = `
  scan: MOV R4,#0xef
  row: MOV P1,R4; MOV A,P1; ORL A,#0xf0; CPL A; JZ empty
  ORL A,#0x40; LCALL print; MOV A,R4; CPL A; SWAP A; ORL A,#0x30; LCALL print; ${pause(100)}
  empty: MOV A,R4; RL A; MOV R4,A; JB ACC.0,row; RET`;

describe('keys on pins', () => {
  test('each is a control with a label, a pad button and a keyboard key', async () => {
    const program = await firmware(
      ['P3.4', 'P1.0', 'P1.1', 'P1.2', 'P1.3'].map((pin, i) => key(pin, 'abcde'[i])).join(''),
    );
    const game = play(program, { keys: '0:up 200ms:start 400ms:p1.2 600ms:4' }).wait(1000);
    expect(game.machine.output).toBe('bade');
    expect(game.machine.controls[4]).toMatchObject({
      name: 'start',
      button: 'start',
      key: '5',
      label: 'Start (P3.4)',
    });
    const up = program.settings({}).find(({ name }) => name === 'up');
    expect(up.candidates).toEqual(['P1.0', 'P1.1', 'P1.2', 'P1.3', 'P3.4']);
    expect(up.detected).toContain('guess');
  });

  test('a pin that the user binds leaves the button that it was found for', async () => {
    const program = await firmware(key('P1.0', 'a') + key('P1.1', 'b'));
    expect(wiring(program)).toMatchObject({ start: 'P1.0', a: 'P1.1' });
    const set = { left: 'P1.0' };
    expect(wiring(program, set)).toMatchObject({ left: 'P1.0', start: 'none', a: 'P1.1' });
    expect(play(program, { set, keys: '0:left' }).wait(200).machine.output).toBe('a');
  });

  test('keys that are read only later are found, and a sensor’s line is not one', async () => {
    const sensor = 'CLR P3.7; SETB P3.7; MOV C,P3.7';
    const program = await firmware(key('P2.5', 'a'), `${sensor}; JB P1.0,$`);
    expect(wiring(program).keys).toBe('P1.0,P2.5');
  });

  test('instant taps reach slow, debouncing firmware, each once and in order', async () => {
    const slow = `${pause(100)}; ${pause(100)}; ${key('P1.0', 'a')}${key('P1.1', 'b')}`;
    const game = play(await firmware(slow))
      .wait(10)
      .tap('start', 'start', 'a')
      .wait(3000);
    expect(game.machine.output).toBe('aab');
  });

  test('a key that firmware ignores does not hold up one that it reads', async () => {
    const game = play(await firmware(key('P1.0', 'a')), { set: { b: 'P2.0' } });
    expect(game.tap('b', 'start').wait(200).machine.output).toBe('a');
  });

  test('taps that have not acted are forgotten when the player lets go', async () => {
    const game = play(await firmware(key('P1.0', 'a'), pause(100))).tap('start', 'start');
    game.player.releaseAll();
    expect(game.wait(1000).machine.output).toBe('');
  });

  test('a key on an interrupt pin', async () => {
    const handler = `\nhandler: ${print('i')}; RETI\n0x13: LJMP handler`;
    const program = await firmware('', 'SETB IT1; MOV IE,#0x84', handler);
    expect(wiring(program)).toMatchObject({ keys: 'P3.3', interrupt: 'none' });
    expect(play(program).wait(10).tap('start', 'start').wait(300).machine.output).toBe('ii');
  });
});

describe('a key matrix', () => {
  const MATRIX = { rows: 'P1.4-7', columns: 'P1.0-3', keys: 'none' };

  test('that is always scanned', async () => {
    const program = await firmware('LCALL scan', '', SCAN);
    expect(wiring(program)).toMatchObject(MATRIX);
    const game = play(program, { set: { up: 'P1.6 x P1.1' }, keys: '0:up 500ms:1' }).wait(1000);
    expect(game.machine.output).toBe('B4A1');
    expect(game.machine.controls).toHaveLength(16);
    expect(game.machine.controls.every((control) => control.key && control.label)).toBe(true);
  });

  test('that is scanned only once a key is down', async () => {
    const program = await firmware(
      'MOV P1,#0x0f; MOV A,P1; XRL A,#0x0f; JZ loop; LCALL scan',
      '',
      SCAN,
    );
    expect(wiring(program)).toMatchObject(MATRIX);
    expect(play(program, { keys: '0:P1.3xP1.7' }).wait(500).machine.output).toBe('H8');
  });

  test('that is gated onto an interrupt', async () => {
    const handler = `${SCAN}\nhandler: LCALL scan; MOV P1,#0x0f; RETI\n0x03: LJMP handler`;
    const program = await firmware('', 'MOV P1,#0x0f; SETB IT0; SETB EX0; SETB EA', handler);
    expect(wiring(program)).toMatchObject({ ...MATRIX, interrupt: 'P3.2' });
    expect(play(program, { keys: '10ms:2' }).wait(500).machine.output).toBe('B1');
  });
});

test('a tone is found, and becomes notes of its pitch and length', async () => {
  // 200 periods of 1,010 cycles.
  const tone =
    'MOV R4,#200\nwave: CPL P2.3; MOV R3,#250; DJNZ R3,$; NOP; NOP; NOP\nCPL P2.3; MOV R3,#250; DJNZ R3,$; NOP; DJNZ R4,wave';
  const program = await firmware(key('P1.0', 'a'), tone);
  expect(wiring(program).buzzer).toBe('P2.3');
  const notes = play(program).wait(1000).machine.notes(0);
  for (const { pitch } of notes) expect(440 * 2 ** ((pitch - 69) / 12)).toBeCloseTo(1e6 / 1010, 1);
  expect(notes.reduce((sum, { ms }) => sum + ms, 0)).toBeCloseTo(199 * 1.01, 1);
});

const ECHO = 'JNB RI,quiet; CLR RI; MOV A,SBUF; LCALL print\nquiet: NOP';

test('the UART is the console, in UTF-8', async () => {
  const game = play(await firmware(ECHO));
  game.machine.input({ type: 'text', text: 'héllo 蛇\n' });
  expect(game.wait(100).machine.output).toBe('héllo 蛇\n');
});

test.skipIf(isProgramMissing('sdcc'))(
  'arrows are told by what they do, behind a title and in any order',
  async () => {
    const folder = scratch();
    execFileSync('sdcc', ['-mmcs51', '-o', `${folder}/`, 'test/mcs51/crawler.c']);
    const program = await load(readFileSync(join(folder, 'crawler.ihx')));
    expect(wiring(program)).toMatchObject({
      up: 'P3.5',
      down: 'P1.0',
      left: 'P1.6',
      right: 'P1.3',
      start: 'P3.7',
    });
    const game = play(program, { keys: '100ms:start 1s:up' }).wait(1300);
    const [x, y] = dotsOf(game.machine)[0].split(',').map(Number);
    const [laterX, laterY] = dotsOf(game.wait(500).machine)[0].split(',').map(Number);
    expect(laterX).toBe(x);
    expect(laterY).toBeLessThan(y);
    expect(game.machine.diagnostics).toEqual([]);
  },
);

/** Keys, the UART and a timer's tone all leave their mark on the display. */
function busy(start, driver) {
  const tone = 'MOV TMOD,#0x22; SETB TR0; MOV IE,#0x82';
  const loop = `${ECHO}; MOV A,P3; XRL A,R1; MOV R1,A; LCALL data; MOV C,P3.6; MOV TR0,C; ${pause(5)}`;
  return firmware(loop, `${start}; ${tone}`, `${driver}\n0x0b: CPL P1.7; RETI`);
}

for (const [name, start, driver] of [
  ['a KS0108', ks0108Picture(), parallel()],
  ['a serial ST7920', ST7920_START, SERIAL],
  ['an SSD1306', SSD1306_START, I2C],
]) {
  const options = { choices: { buzzer: 'P1.7' }, ms: 600, runs: 3 };
  machineContract(`firmware with ${name}`, await busy(start, driver), options);
}
