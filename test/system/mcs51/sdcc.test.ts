import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readTarget } from '../../../src/hosts/cli/target.ts';
import { load } from '../../../src/load/index.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

const UART = `#include <8052.h>
int putchar(int c) {
  if (!TR1) { TMOD = 0x20; TH1 = TL1 = 0xFD; SCON = 0x40; TR1 = 1; }
  SBUF = c;
  while (!TI) {}
  TI = 0;
  return c;
}
`;
const HELLO = `#include <stdio.h>\n${UART}void main(void) { puts("hello"); for (;;) {} }\n`;

function run(files, entry = 'main.c', env = process.env) {
  const cwd = scratch(files);
  const before = readdirSync(cwd, { recursive: true });
  const { stdout, stderr, status } = dotcade(['run', entry, '--for', '200ms', '--json'], {
    cwd,
    env,
  });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  return { ...JSON.parse(stdout), exit: status, stderr };
}

describe('without SDCC', () => {
  test('C that is dropped on the page is told what to do', async () => {
    const files = new Map([['main.c', Buffer.from(HELLO)]]);
    await expect(load({ files })).rejects.toThrow(/dotcade main\.c/);
  });

  test('it says what to install', () => {
    const { exit, diagnostics } = run({ 'main.c': HELLO }, 'main.c', { PATH: '' });
    expect([exit, diagnostics[0].message]).toEqual([3, expect.stringMatching(/needs the SDCC/)]);
  });
});

describe.skipIf(isProgramMissing('sdcc'))('with SDCC', () => {
  test.each([
    ['plain', 'main.c', HELLO],
    ['as Windows saves it', '蛇 1.C', `\ufeff${HELLO.replaceAll('\n', '\r\n')}\x1a`],
    ['in UTF-16', '-main.c', Buffer.from(`\ufeff${HELLO}`, 'utf16le')],
  ])('a file runs: %s', (_, name, text) => {
    expect(run({ [name]: text }, `./${name}`)).toMatchObject({ exit: 0, output: 'hello\n' });
  });

  test('strings keep their bytes', () => {
    const source = HELLO.replace(
      'puts("hello")',
      'puts("\xc9\xdf"[1] == 0xDF ? "same" : "changed")',
    );
    expect(run({ 'main.c': Buffer.from(source, 'latin1') }).output).toBe('same\n');
  });

  const PROJECT = {
    'src/main.c':
      '#include <stdio.h>\n#include "Sum.h"\nvoid main(void) { printf("%d", sum(2, 3)); for (;;) {} }',
    'include/sum.h': 'int sum(int a, int b);',
    'src/sum.c': '#include "../include/sum.h"\nint sum(int a, int b) { return a + b; }',
    'src/uart.c': UART,
    'src/unused.c': 'this is not C',
    'old/sum.c': 'int sum(int a, int b) { return a - b; }',
  };

  test("a folder's other files are linked where needed, and the nearest wins", () => {
    expect(run(PROJECT, '.')).toMatchObject({ exit: 0, output: '5' });
  });

  test('another program in the folder is left out, or has to be chosen', () => {
    const files = { 'main.c': HELLO.replace(UART, ''), 'uart.c': UART, 'demo.c': HELLO };
    expect(run(files).output).toBe('hello\n');
    expect(run(files, '.').diagnostics[0].message).toMatch(/2 of these C files have a main/);
  });

  test('the HEX file, the debug file and the source go to the page', async () => {
    const folder = scratch({ 'main.c': HELLO, 'notes.c': '' });
    const { files, entry } = (await readTarget(join(folder, 'main.c'))).source();
    expect([entry, [...files.keys()]]).toEqual(['main.ihx', ['main.c', 'main.ihx', 'main.cdb']]);
    expect(String(files.get('main.cdb'))).toContain('L:C$main.c$10$');
  });

  test('variables that overflow internal RAM move to xdata', () => {
    const { output, stderr } = run({ 'main.c': `char big[300];\n${HELLO}` });
    expect([output, stderr]).toEqual(['hello\n', expect.stringContaining('--model-large')]);
  });

  test('warnings are shown, and stop nothing', () => {
    const { exit, stderr } = run({ 'main.c': 'void main(void) {\n  int idle;\n  for (;;) {}\n}' });
    expect([exit, stderr]).toEqual([0, expect.stringMatching(/main\.c:\d: warning: .*'idle'/)]);
  });

  test('a syntax error is not buried under what the compiler makes of the rest', () => {
    const later = 'typedef char Dot;\nvoid f(Dot n) {\n  while (n) n--;\n}\n';
    const { diagnostics } = run({
      'main.c': `void main(void) {\n  if (1) {\n    main()\n  }\n}\n${later}`,
    });
    expect(diagnostics.map(({ line }) => line)).toEqual([4]);
  });

  const MAIN = 'void go(void);\nvoid main(void) {\n  go();\n}\n';

  test.each([
    [{ 'main.c': 'void main(void) {\n  x = 1;\n}' }, 'main.c', 2, /Undefined identifier 'x'/],
    [{ 'main.c': '#include "my pins.h"', 'my pins.h': '\nint 5;' }, 'my pins.h', 2, /Syntax error/],
    [{ 'main.c': `\n#include "lost.h"\n${MAIN}` }, 'main.c', 2, /lost.h: No such file/],
    [{ 'main.c': MAIN }, 'main.c', 3, /No C file in this folder defines go/],
    [{ 'main.c': MAIN, 'go.c': 'void go(void) {\n  y++;\n}' }, 'go.c', 2, /'y'/],
    [{ 'main.c': 'int x;' }, 'main.c', undefined, /no main function/],
    [{ 'main.c': '' }, 'main.c', undefined, /no main function/],
    [{ 'main.c': `__idata char big[300];\n${HELLO}` }, 'main.c', undefined, /internal RAM/],
  ])('a mistake names its place: %#', (files, file, line, message) => {
    const { exit, diagnostics } = run(files);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    expect([exit, error.file, error.line]).toEqual([3, file, line]);
    expect(error.message).toMatch(message);
  });

  test.each([
    ['is linked for a variable', 'extern volatile char ticks;', 'while (ticks < 2) {}'],
    ['nothing refers to', '', 'while (P1) {}'],
  ])('a handler runs with no prototype beside main, in a file that %s', (_, declared, wait) => {
    const { output } = run({
      'main.c':
        declared +
        '\n' +
        HELLO.replace('puts(', `TH0 = 0xF0; ET0 = EA = TR0 = 1; ${wait} EA = 0; puts(`),
      'tick.c':
        '#include <8052.h>\nchar ticks;\nvoid tick(void) __interrupt(1) { ticks++; P1 = 0; }',
      'spare.c': 'extern char unknown;\nvoid other(void) __interrupt(1) { unknown++; }',
    });
    expect(output).toBe('hello\n');
  });

  test("Keil's keywords are free as names, and char is unsigned", () => {
    const check =
      'typedef char bit; char code, *p = &code; bit data = 200; *p = data > 100; puts(*p ? "hello" : "no")';
    expect(run({ 'main.c': HELLO.replace('puts("hello")', check) }).output).toBe('hello\n');
  });

  test.each([
    (path) => `#include "${path}"\n${HELLO}`,
    (path) => `#define FILE "${path}"\n#include FILE\n${HELLO}`,
    (path) => `void main(void) {\n__asm\n.include "${path}"\n__endasm;\n}`,
    (path) => `void main(void) {\n__asm__(".inc" "lude \\"${path.replaceAll('\\', '/')}\\"");\n}`,
    (path) => `#define HASH #\nHASH include "${path}"\n${HELLO}`,
    () => `#include "..\\outside.h"\n${HELLO}`,
    () => `#include "../outside.h"\n${HELLO}`,
  ])('nothing outside the folder is included: %#', (source) => {
    const text = 'int private_words private_words;';
    const path = join(scratch({ 'outside.h': text }), 'outside.h');
    const result = run({ 'outside.h': text, 'game/main.c': source(path) }, 'game/main.c');
    expect(result.diagnostics[0].remedy).toMatch(/Only files in the program's folder/);
    expect(JSON.stringify(result)).not.toContain('private_words');
  });
});
