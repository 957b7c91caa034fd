import { describe, expect, test } from 'vitest';
import { startProgram } from '../../../../src/core/program.ts';
import { outputWithPiped } from '../../../support/uart.ts';
import { noCompiler, programOf } from './support.ts';

const HELPERS = `
  static u32 status() { return REG(0x201018); }
  static int ready() { return !(status() & 0x10); }
  static void echo() { while (ready()) put(REG(0x201000)); }
  static char get() { while (!ready()) {} return REG(0x201000); }
  static void drain() { for (char c; ready();) c = get(); }
  static void start() { REG(0x201030) = 0x301; drain(); }
  static void line() { for (char c; (c = get()) > 13;) put(c); }
  static void lines() { for (;;) { put('>'); line(); } }`;

function outputOf(body, text = 'hi') {
  const machine = startProgram(programOf(`${HELPERS} void main() { ${body} for (;;) {} }`), {}, 1);
  return outputWithPiped(machine, text, 300);
}

describe.skipIf(noCompiler)('a program is found to listen to its UART', () => {
  test.each([
    ['late in its run', `put('>'); wait(100000); for (;;) echo();`, '>hi'],
    ['after a late drain', 'start(); wait(55000); start(); wait(30000); for (;;) echo();', 'hi'],
    ['if it looks only once', 'wait(55000); echo();', 'hi'],
    ['if it looks only as it starts', 'echo();', 'hi'],
    [
      'if it looks only just after set-up',
      `wait(55000); REG(0x201030) = 1; put('n' + ready());`,
      'o',
    ],
    ['after a drain and a prompt', `start(); put('>'); for (;;) echo();`, '>hi'],
    ['if it never takes the character', `while (!ready()) {} put('!');`, '!'],
    [
      'between blind sends',
      'wait(15000); while (!ready()) { REG(0x201000) = 46; wait(40000); } echo();',
      'hi',
    ],
    [
      'if it sets the UART up each time',
      'for (;; wait(5000)) { REG(0x201030) = 1; echo(); }',
      'hi',
    ],
    ['on the mini UART', 'while (!(REG(0x215054) & 1)) {} put(REG(0x215040));', 'h'],
    ['by its interrupt', 'REG(0x201038) = 0x10;', ''],
    ['never, if it only prints', 'for (;; wait(7000)) show(1);', null],
    [
      'never, if it waits until all is sent',
      'for (;; wait(7000)) { put(1); while (status() & 8) {} }',
      null,
    ],
    ['never, if it only drains', 'wait(55000); start();', null],
  ])('%s', (_, body, output) => {
    expect(outputOf(body)).toBe(output);
  });
});

describe.skipIf(noCompiler)('piped text is not lost', () => {
  const TEXT = 'one\ntwo\nsix\n';

  test.each([
    ['to a drain before a timer is printed', 'start(); show(MRS(cntpct_el0)); lines();'],
    ['to a drain long after set-up', 'start(); wait(50000); drain(); lines();'],
    ['to a drain that takes time', 'for (u32 at = CLO; CLO - at < 100000;) drain(); lines();'],
    ['to a drain before each prompt', `for (;;) { drain(); put('>'); line(); }`],
    [
      'to a drain before the last prompt',
      `for (int i = 0;; i++) { if (i == 2) drain(); put('>'); line(); }`,
    ],
    [
      'to a queue that is cleared',
      'wait(15000); ready(); REG(0x215054); REG(0x215048) = 6; lines();',
    ],
  ])('%s', (_, body) => {
    expect(outputOf(body, TEXT)).toMatch(/>one>two>six>$/);
  });

  test('nor kept from a program that waits for any key, or ignores the one that it finds', () => {
    expect(outputOf('get(); drain(); lines();', 'x\ntwo\nsix\n')).toBe('>two>six>');
    expect(outputOf(`wait(15000); if (ready()) put(get() == 'y' ? '+' : '-');`, 'n')).toBe('-');
  });

  test('nor slowed by a line that the program ignores', () => {
    const text = `${'1\n'.repeat(100)}#\n`;
    expect(outputOf(`for (;;) if (get() == '1') put('1');`, text)).toBe('1'.repeat(100));
  });
});
