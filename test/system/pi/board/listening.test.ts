import { describe, expect, test } from 'vitest';
import { hasStopped, msToTicks } from '../../../../src/core/machine.ts';
import { startProgram } from '../../../../src/core/program.ts';
import { noCompiler, programOf } from './support.ts';

const HELPERS = `
  static u32 status() { return REG(0x201018); }
  static int ready() { return !(status() & 0x10); }
  static void echo() { while (ready()) put(REG(0x201000)); }
  static void start() { REG(0x201030) = 0x301; while (ready()) REG(0x201000); }`;

/** Types once the program listens, as `dotcade run` does. Gives what it printed, or null. */
function outputOf(body) {
  const machine = startProgram(programOf(`${HELPERS} void main() { ${body} for (;;) {} }`), {}, 1);
  const listens = machine.detectListening();
  const [slice, end] = [10, 300].map((ms) => msToTicks(machine, ms));
  do {
    if (machine.now >= end || hasStopped(machine)) return null;
    machine.run(machine.now + slice);
  } while (!listens());
  machine.input({ type: 'text', text: 'hi' });
  machine.run(end);
  return machine.output;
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
