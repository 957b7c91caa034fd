import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { compileC } from '../../../src/hosts/cli/sdcc/index.ts';
import { readHex } from '../../../src/machines/mcs51/hex.ts';
import { bareChip } from '../../mcs51/bare-chip.ts';
import { folderWith, hexOf } from '../../mcs51/firmware.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

const START = 'TMOD = 0x21; TH1 = TL1 = 0xFF; SCON = 0x40; TR1 = 1; TI = 1;';
const program = (above, body) =>
  `#include <REG52.H>\n#include <stdio.h>\n${above}\nvoid main() {\n${START}\n${body}\nwhile (1);\n}\n`;

function run(files, entry = '.', cwd = scratch(files)) {
  const { stdout, stderr } = dotcade(['run', entry, '--for', '400ms', '--json'], { cwd });
  return { ...JSON.parse(stdout), stderr };
}

/** Builds in this process and runs on a bare chip, which spares the search for wiring. */
async function build(sources, entry?) {
  const { files, hex, warnings } = await compileC(folderWith(sources), entry);
  const { sent } = bareChip(readHex(hex, files.get(hex))).run(200_000);
  return { files, warnings, output: String.fromCharCode(...sent.map(({ byte }) => byte)) };
}

/** Each is what stands above `main`, its body, and what Keil's build prints. */
const HABITS = {
  '~ on a bit': [
    `sbit LED = P1^0; sbit RCLK = 0x90^1; bit flag, flags_too;
     #define TOGGLE(b) b = ~(b)
     bit same(bit b) { return b; }`,
    `LED = ~LED; TOGGLE(RCLK); P1_2 = ~P1_2; flag = 1; flag = ~same(flag);
     printf("%bx %bd", P1, (char)flag);`,
    'f8 0',
  ],
  '~ on an expression of bits': [
    `bit on = 1, off, r; char n = 3;
     #define SHOW(value) r = value; putchar('0' + r);`,
    `SHOW(~(on & P1_2)) SHOW(~(on | off)) SHOW(~(n == 3)) SHOW(~!off) SHOW(~~off) SHOW(~(bit)n)
     SHOW(~((P1_2))) SHOW(~(n > 1 && on)) SHOW(~(on & off)) SHOW(~(n + 1))`,
    '0000000011',
  ],
  '~ on an expression of bytes': [
    'typedef unsigned char u8; u8 a = 0x18, b = 0xE7, *p = &b; int wide = 0xE7;',
    `printf("%d%d%d%d", a == ~*p, a == ~(u8)wide, a == ~(b | 1), ~wide == ~(0xE7));
     P1 = 0xFE; switch (~P1) { case 1: printf(" key"); }`,
    '1111 key',
  ],
  '~ on a byte': [
    'typedef unsigned char u8; u8 ir[2] = {0x18, 0xE7};',
    'printf(ir[0] != ~ir[1] ? "differ" : "agree");',
    'agree',
  ],
  'a flag without volatile': [
    `unsigned char done, ticks; int count; void tick();
     void tick() interrupt 1 using 1 { done = 1; count++; TH0 = 0xFC; }`,
    `ET0 = EA = TR0 = 1; done = 0; while (!done); count = 0; while (count < 3) ticks++;
     EA = 0; printf("woke");`,
    'woke',
  ],
  'signed char': [
    'char below = -1;',
    'printf("%d %bu %c", below < 0, below, (char)65);',
    '1 255 A',
  ],
  bdata: [
    `unsigned char bdata low, status = 0x80; int bdata word; bit other;
     sbit ready = status^0; sbit top = status^7; sbit first = word^0;`,
    'other = 1; low = 0; ready = top; first = 1; printf("%bx %x %bx", status, word, low);',
    '81 100 0',
  ],
  'bits of ACC': [
    `sbit ACC0 = ACC^0; sbit ACC7 = ACC^7; unsigned char seen[8], n;`,
    `ACC = 0x35; for (n = 0; n < 8; n++) { seen[n] = ACC0; ACC = ACC >> 1; ACC7 = !seen[n]; }
     printf("%bx", ACC);`,
    'ca',
  ],
  'the carry after a shift': [
    'unsigned char bits(unsigned char d) { unsigned char i, ones = 0; for (i = 0; i < 8; i++) { d <<= 1; P1_7 = CY; ones += P1_7; } return ones; }',
    'printf("%bd", bits(0xB5));',
    '5',
  ],
  'memories and _at_': [
    `#include <ABSACC.H>
     unsigned char xdata port _at_ 0x300; code char *names[] = {"a", "b"}; xdata char *moving = "c";
     sfr16 POINTER = 0xCA; char code unsized[]; char code unsized[] = "d";
     char second(char xdata which, char code *from) { char code local[] = "ef"; return which ? local[1] : *from; }`,
    `port = 7; POINTER = 0x1234;
     printf("%bd %s%s%c%c %bx", XBYTE[0x300], names[1], moving, second(0, unsized), second(1, unsized), RCAP2H);`,
    '7 bcdf 12',
  ],
  'flat initialisers': [
    `typedef struct { char x, y[2]; } Dot;
     char code grid[][1 + 1] = {1, 2, 3, 4, 5}; Dot dots[2] = {1, 2, 3, {4, 5, 6}};`,
    'printf("%bd %bd %bd %d", grid[1][1], dots[0].y[1], dots[1].y[0], sizeof grid);',
    '4 3 5 6',
  ],
  'loose functions': [
    `twice(n); bias = 0; twice(n) { return n * 2 + bias; }
     int old(a, b) char a; int b; { return a + b; }
     int vague();
     int early() { return late(); }
     int late() { return vague(3); }
     int vague(char n) { return n; }`,
    'printf("%d %d %d", twice(200), old(1, 300), early());',
    '400 301 3',
  ],
  'a function pointer in code, a wrong prototype and letter case': [
    `#include <math.h>
     char code PI = 3;
     typedef data struct { void (code *run)(void); } Task;
     Task task; char first(int *text); void SHOW(void);
     char first(char *text) { return *text; }
     void show(void) { printf("%c%d", first("ok"), PI); }`,
    'task.run = SHOW; task.run();',
    'o3',
  ],
  'a structure as an argument': [
    `typedef struct { char x, y; } Point; Point list[2] = {{1, 2}, {3, 4}};
     char sum(char, Point);
     char sum(char more, Point p) { Point copy = p; p.x += more; return p.x + copy.y; }`,
    'printf("%bd ", sum(10, list[1])); printf("%bd", list[1].x);',
    '17 3',
  ],
  'a generic pointer for one into code': [
    `struct { char *name; } code menu[] = {"ab", "cd"}; char n = 1;
     void show(char code *text) { putchar(text[1]); }`,
    'show(menu[n].name); show("ef");',
    'df',
  ],
  'const that a prototype lacks, and an array without braces': [
    `typedef unsigned char u8; u8 pick(bit second, u8 more);
     u8 pick(const bit second, u8 more) { u8 xdata list[2] = 7; return list[second] + more; }`,
    'printf("%bd %bd", pick(0, 1), pick(1, 1));',
    '8 1',
  ],
  intrinsics: [
    `#include "intrins.h"
     #include <math.h>
     #define NOP2() _nop_(), _nop_()
     bit once = 1;`,
    `if (once) NOP2(); else _nop_();
     if (_testbit_(once) && !once) printf("%bx %x %d", _crol_(0x81, 1), _iror_(1, 4), abs(-3) + (int)sqrt(17));`,
    '3 1000 7',
  ],
  'the heap': [
    '#include <stdlib.h>\nchar xdata pool[40]; char *a, *b, *c;',
    `init_mempool(pool, sizeof pool); a = malloc(15); b = malloc(15); c = malloc(15);
     printf("%d", a && b && !c); free(a); free(b); printf("%d", malloc(30) == a);`,
    '11',
  ],
  'GBK, with the escape that mends 0xFD': [
    'unsigned char code word[] = "\xca\xfd\\xfd\xc9\xdf"; // \xd7\xa2\xca\xcd',
    'printf("%d %bx%bx%bx", sizeof word, word[0], word[1], word[2]);',
    '5 cafdc9',
  ],
  'a putchar of its own': [
    'char putchar(char c) { while (!TI); TI = 0; SBUF = c + 1; return c; }',
    'printf("HAL");',
    'IBM',
  ],
};

const file = (type, path) =>
  `<File><FileType>${type}</FileType><FilePath>${path}</FilePath></File>`;
const project = (files, model = 0) => `<?xml version="1.0"?><Project><Targets><Target>
  <TargetName>Target 1</TargetName><DebugOption><Target></Target></DebugOption>
  <Target51><MemoryModel>${model}</MemoryModel><C51><VariousControls>
  <Define>LEVEL=3, FAST</Define><IncludePath>.\\old;.\\Inc</IncludePath></VariousControls></C51></Target51>
  <Groups><Group><Files>${files.join('')}</Files></Group></Groups></Target></Targets></Project>`;
const LISTED = [file(2, '.\\STARTUP.A51'), file(1, '.\\MAIN.c'), file(1, '.\\App\\tick.c')];
const PROJECT = {
  'game.uvproj': project(LISTED),
  'STARTUP.A51':
    '?C_C51STARTUP SEGMENT CODE\nCSEG AT 0\n?C_STARTUP: LJMP STARTUP1\nSTARTUP1: MOV SP,#7\nEND',
  'main.c': program(
    '#include <pins.h>\n#include "app\\Tick.h"',
    'ET0 = EA = TR0 = 1; while (!fired); printf("%d %bx", LEVEL * WIDTH, P1); PIN = 0;',
  ),
  'inc/pins.h': '#define WIDTH 8\nsbit PIN = P2^0;',
  'app/pins.h': '#define WIDTH 1',
  'app/tick.h': 'extern bit fired;',
  'app/tick.c': `#include <reg51.h>\nsbit PIN = P1^7;\nchar bdata flags;\nsbit fired = flags^2;
    static void tick() interrupt 1 {\nPIN = 0; fired = 1;\n}`,
  'main copy.c': 'void main() {}',
};

describe.skipIf(isProgramMissing('sdcc'))("Keil's C", () => {
  test.each(Object.entries(HABITS))('%s', async (_, [above, body, printed]) => {
    const { output, warnings } = await build({
      'main.c': Buffer.from(program(above, body), 'latin1'),
    });
    expect([output, warnings.filter(({ severity }) => severity !== 'info')]).toEqual([printed, []]);
  });

  test.each(['main.c', 'game.uvproj', undefined])(
    "a project's list is followed from %s",
    async (entry) => {
      expect((await build(PROJECT, entry)).output).toBe('24 7f');
    },
  );

  test('GBK strings keep their bytes in a file that ends in zeros', async () => {
    const source = `${program('', 'printf("\xc9\xdf");')}\0\0`;
    expect((await build({ 'main.c': Buffer.from(source, 'latin1') })).output).toBe('\xc9\xdf');
  });

  test('a named project reaches the source that it lists beside its folder, and nothing else', () => {
    const files = {
      'Project/a.uvproj': project([file(1, '..\\USER\\main.c')]),
      'User/main.c': program('#include "n.h"', 'printf("%d", N);'),
      'User/n.h': '#define N 7',
      'User/notes.txt': '#define N 8',
      'Other/n.h': '#define N 9',
    };
    expect(run(files, 'Project/a.uvproj').output).toBe('7');
    for (const header of ['notes.txt', '../Other/n.h']) {
      const main = files['User/main.c'].replace('n.h', header);
      const { diagnostics } = run({ ...files, 'User/main.c': main }, 'Project/a.uvproj');
      expect(diagnostics).toMatchObject([
        { file: 'User/main.c', line: 3, message: expect.stringMatching(/No such file/) },
      ]);
    }
  });

  test('a zip is built', () => {
    const zipped = Object.entries(PROJECT).map(([path, text]) => [
      `game/${path}`,
      Buffer.from(text),
    ]);
    expect(run({ 'game.zip': zipSync(Object.fromEntries(zipped)) }, 'game.zip').output).toBe(
      '24 7f',
    );
  });

  test("the debugger gets the user's own files and lines", async () => {
    const { files } = await compileC(folderWith(PROJECT));
    expect(String(files.get('app/tick.c'))).toBe(PROJECT['app/tick.c']);
    expect(String(files.get('main.cdb'))).toMatch(/L:C\$app\/tick\.c\$6\$/);
  });

  test("one word of Keil's among SDCC's headers is enough", async () => {
    const source =
      '#include <at89x52.h>\nsbit LED = P1^3;\nvoid main(void) { LED = 0; }\nvoid on(void) interrupt 4 { RI = 0; }';
    const { files, hex } = await compileC(folderWith({ 'main.c': source }));
    expect(String(files.get(hex))).toMatch(/C293/);
    expect(String(files.get('main.cdb'))).toMatch(/^F:G\$on\$.*,1,4,0$/m);
  });

  test("a variable with the name of one of Keil's keywords shows that the source is SDCC's", async () => {
    const source = `#include <reg51.h>
      void put(char c) { SBUF = c; }
      void send(char data) { put(data); }
      char large = 200;
      void main(void) { ${START} send(large > 0 ? 'u' : 's'); while (1); }`;
    expect((await build({ 'main.c': source })).output).toBe('u');
  });

  test('arrays move to xdata before every variable does', async () => {
    const { output, warnings } = await build({
      'main.c': program('char n, big[300] = {5};', 'printf("%bd", big[n]);'),
    });
    expect([output, warnings.at(-1).message]).toEqual([
      '5',
      expect.stringContaining('arrays were put in xdata'),
    ]);
  });

  test.each([
    [
      { 'main.c': program('#include "a.h"', ''), 'a.h': 'sbit A0 = P1^0;\n\nbit 5;' },
      /a\.h:3: error: Syntax/,
    ],
    [{ 'main.c': program('sbit LED = Q1^0;', '') }, /main\.c:3: error: The address of LED/],
    [
      { 'main.c': program('', '#pragma asm\nMOV A,#1\n#pragma endasm') },
      /main\.c:6: .*#pragma asm/,
    ],
    [
      { 'main.c': program('int n; void f();', 'f(); n++;'), 'f.c': 'int n;\nvoid f() { n = 1; }' },
      /^main\.c:6: error: n is defined in more than one C file.\n.*extern\.$/,
    ],
    [
      { 'main.c': program('void f() {}', 'f(;\nif (P1) f();') },
      /^main\.c:6: .* \( is never closed/,
    ],
    [{ 'main.c': program('void f() {}', 'f());') }, /^main\.c:6: .* \) closes nothing/],
    [{ 'main.c': program('void f() { if (P1) {\n}', '') }, /^main\.c:3: .* { is never closed/],
    [
      { 'main.c': program('sbit a = P1^8;\nsbit b = TMOD^1;\nsbit c = P1^0;\nsbit c = P1^1;', '') },
      /:3: .*address of a.*:4: .*address of b.*:6: .*c already has another/s,
    ],
    [{ 'main.c': program('void job() _task_ 0 {}', '') }, /main\.c:3: .*RTX51/],
    [{ 'main.c': program('char bdata wide[17];', '') }, /main\.c:3: .*16 bytes of bdata/],
    [
      { 'a.uvproj': project([file(1, '..\\User\\main.c')]) },
      /lists \.\.\\User\\main\.c.*\n.*Open a folder/,
    ],
    [
      {
        'a.uvproj': project([file(1, 'main.c'), file(2, 'wait.a51')]),
        'main.c': program('void wait();', 'wait();'),
        'wait.a51': '',
      },
      /main\.c:6: .*defines wait.\n.*lists wait\.a51/,
    ],
  ])('what does not build is named at its line: %#', async (files, message) => {
    const entry = 'a.uvproj' in files ? 'a.uvproj' : undefined;
    await expect(compileC(folderWith(files), entry)).rejects.toThrow(message);
  });

  test('what builds but differs is named', async () => {
    const source = program(
      'union { int whole; char bytes[2]; } u;',
      `printf("%.1f", 1.0 * u.whole);
       P1 = *(unsigned char *)&u.whole;
       P1 = *(unsigned char *)u.bytes + *(int *)(void *)&u;`,
    );
    const { warnings } = await compileC(folderWith({ 'main.c': source }));
    expect(
      warnings.filter(({ line }) => line).map(({ line, message }) => `${line} ${message}`),
    ).toEqual([
      expect.stringMatching(/^6 .*NO FLOAT/),
      expect.stringMatching(/^3 .*high byte.*members of u/),
      expect.stringMatching(/^7 .*high byte.*this pointer/),
    ]);
  });
});

test('a folder runs its HEX file, and says when the source is newer', () => {
  const cwd = scratch({ 'Objects/game.hex': hexOf('NOP'), 'main.c': 'not built' });
  expect(run({}, '.', cwd).stderr).not.toMatch(/newer/);
  utimesSync(join(cwd, 'Objects/game.hex'), 1e9, 1e9);
  expect(run({}, '.', cwd).stderr).toMatch(
    /main\.c: warning: This is newer than Objects\/game\.hex/,
  );
});
