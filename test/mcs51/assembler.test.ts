import MemoryMap from 'nrf-intel-hex';
import { describe, expect, test } from 'vitest';
import { formatDiagnostic } from '../../src/core/diagnostic.ts';
import { assemble } from '../../src/machines/mcs51/assembler/index.ts';
import { disassemble } from '../../src/machines/mcs51/disassembler.ts';
import { readHex } from '../../src/machines/mcs51/hex.ts';
import { bareChip } from './bare-chip.ts';
import { folderWith } from './firmware.ts';

/** `|` ends a line. */
function build(source, others = {}) {
  const text = typeof source === 'string' ? source.replaceAll(' | ', '\n') : source;
  return assemble(folderWith({ 'a.asm': text, ...others }), 'a.asm');
}

/** The bytes in hexadecimal, with `@address` before any that do not follow on. */
function bytesOf(source, others?) {
  const { lines, diagnostics } = build(source, others);
  expect(diagnostics).toEqual([]);
  let next = 0;
  return lines
    .map(({ address, bytes }) => {
      const mark = address === next ? '' : `@${address.toString(16)} `;
      next = address + bytes.length;
      return mark + Buffer.from(bytes).toString('hex');
    })
    .join(' ');
}

const messagesOf = (source, others?) => build(source, others).diagnostics.map(formatDiagnostic);

test('every opcode survives disassembly and assembly', () => {
  const code = new Uint8Array(0x10000);
  const [source, expected] = [[], []];
  let address = 0x100;
  for (const operands of [
    [0, 0],
    [0x26, 0x7f],
    [0x90, 0x80],
    [0xe0, 0xd7],
    [0xff, 0x31],
  ]) {
    for (let opcode = 0; opcode < 256; opcode++) {
      if (opcode === 0xa5) continue;
      code.set([opcode, ...operands], address);
      const { text, length } = disassemble(code, address);
      source.push(text);
      expected.push([text, ...code.subarray(address, address + length)]);
      address += length;
    }
  }
  const { lines, diagnostics } = build(`ORG 100H\n${source.join('\n')}`);
  expect(diagnostics).toEqual([]);
  expect(lines.map(({ bytes }, i) => [source[i], ...bytes])).toEqual(expected);
});

test.each([
  ['numbers', "DB 10, 10D, 0AH, 0xa, 1010B, 12Q, 0bH, 'A', -1", '0a0a0a0a0a0a0b41ff'],
  ['strings', `DB 'it''s;', "a", 0, | DW 'AB', 1`, '697427733b6100 41420001'],
  [
    'precedence',
    'DB 1+2*3, (1+2)*3, 1 SHL 2+1, 7 MOD 4 OR 8, LOW NOT 1, 2 > 1 AND 3',
    '0709080bfeff',
  ],
  [
    "a timer's reload",
    'DB HIGH(65536-50000), LOW -50000, -50000/256, (65536-50000) MOD 256',
    '3cb03cb0',
  ],
  [
    'bits',
    'F EQU 21H | SETB F.1 | clr acc.7 | CPL TCON.TR0 | SETB 0x26.5 | ANL C,/P1^0',
    'd209 c2e7 b28c d235 b090',
  ],
  ['letter case and spaces', 'Again: movc a, @ a + Pc | sjmp AGAIN | DJNZ R7,$', '83 80fd dffe'],
  [
    'names of registers',
    'n EQU R2 | p SET r0 | MOV n,#1 | MOV @p,A | USING 1 | PUSH AR2',
    '7a01 f6 c00a',
  ],
  ['names further down', 'MOV A,#K | MOV V,B | K EQU L+1 | V DATA 30H | L: NOP', '7406 85f030 00'],
  ['SET', 'N SET 1 | DB N | N SET N+1 | DB N', '01 02'],
  ["a register's name taken for a label", 'SJMP T0 | T0: RET', '8000 22'],
  [
    'generic jumps',
    'a1: JMP a1 | CALL a2 | a2: CALL a1 | ORG 100H | JMP a1 | ORG 900H | JMP a1',
    '80fe 120005 1100 @100 0100 @900 020000',
  ],
  ['generic jumps that must be short to fit', 'JMP go | NOP | ORG 3 | go: RETI', '8001 00 32'],
  [
    'absolute segments',
    'DSEG AT 30H | x: DS 2 | y: DS 1 | BSEG | f: DBIT 1 | g: DBIT 1 | CSEG AT 2 | INC y | SETB g',
    '@2 0532 d201',
  ],
  [
    'relocatable segments',
    '?STACK SEGMENT IDATA | V SEGMENT DATA | P SEGMENT CODE | RSEG ?STACK | DS 1 | RSEG V | v1: DS 3 | RSEG P | go: MOV SP,#?STACK-1 | INC v1 | CSEG AT 0 | LJMP go',
    '@3 75810a 0508 @0 020003',
  ],
  ["Raisonance's segments", 'code | f: RET | code at 0 | LCALL f', '@3 22 @0 120003'],
  [
    'conditions',
    'K EQU 2 | IF K = 1 | DB 1 | ELSEIF K = 2 | IFNDEF Z | DB 2 | ENDIF | ELSE | IF x | ? | ENDIF | ENDIF',
    '02',
  ],
  ['controls', '$NOMOD51 | $SET (FAST) | $IF (FAST) | DB 1 | $ELSE | DB 2 | $ENDIF', '01'],
  [
    'macros',
    'WAIT MACRO r, n | LOCAL l | MOV r,#n | l: DJNZ r,l | ENDM | WAIT R1, 2 | wait R2, %1+2',
    '7902 d9fe 7a03 dafe',
  ],
  [
    'joined names, and EXITM',
    "M MACRO n, list | v&n EQU n | DB list, '&n' | IF n | EXITM | ENDIF | DB 9 | ENDM | M 1, <2, 3> | DB v1",
    '020331 01',
  ],
  ['repeats', 'REPT 2 | IRP x, <1, 2> | DB x | ENDM | ENDM', '01 02 01 02'],
  [
    "C's habits",
    '#include <reg52.h> | #define LED P1.0 | sbit KEY = P3^2; | /* a | b */ MOV C,KEY // c | MOV LED,C',
    'a2b2 9290',
  ],
  [
    'a #define, whose letter case counts',
    '#define a 5 | MOV A,#a | #undef a | #ifndef a | INC a | #endif',
    '7405 04',
  ],
  ['dots', '.org 1 | .equ k, 2 | j .equ 3 | .db k, j', '@1 0203'],
  ['END', 'NOP | END | anything', '00'],
])('it assembles %s', (_, source, bytes) => {
  expect(bytesOf(source)).toBe(bytes);
});

test('a file gives the same bytes however it is saved', () => {
  const text = "; 蛇\nMOV\u00a0A,#1\nDB 'x'\n";
  const saved = [text, `\ufeff${text.replaceAll('\n', '\r\n')}\x1a`, text.replaceAll('\n', '\r')];
  for (const bytes of [
    ...saved.map((each) => Buffer.from(each)),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ]) {
    expect(bytesOf(bytes)).toBe('7401 78');
  }
  expect(bytesOf(Buffer.from("DB '\xc9\xdf' ; \xc9\xdf", 'latin1'))).toBe('c9df');
});

test("includes are found in any letter case, and a chip's file need not be there", () => {
  const source = '$INCLUDE (STC15.INC) | $include (Lib\\Pins.inc) | MOV P4,#K';
  expect(bytesOf(source, { 'lib/pins.INC': 'K EQU 7' })).toBe('75c007');
});

test('files that share names are linked, and keep their other names apart', () => {
  const other = 'PUBLIC wait\nW SEGMENT CODE\nRSEG W\nwait: NOP\nhere: SJMP here\nEND';
  const source = 'EXTRN CODE (wait) | here: CALL wait | SJMP here | END';
  expect(bytesOf(source, { 'wait.a51': other, 'spare.asm': '?' })).toBe('120005 80fb 00 80fe');
});

describe('a mistake is named at its line, once', () => {
  test.each([
    ['MOVE A,#1', /1: error: "MOVE" is not an 8051 instruction.\n.*"MOV/],
    ['NOP | again', /2: error: .*\n.*write again:/],
    ['MOV A,#FFH', /1: error: "FFH" is not defined.\n.*write 0FFH/],
    ['MOV A,#1F', /not a number.\n.*1FH/],
    ['loop: SJMP lop', /"lop" is not defined.\n.*"loop"/],
    ['MOV R1,R2', /MOV cannot take R1,R2.\n.*Go through A/],
    ['MOV A,@R2', /Only R0, R1/],
    ['PUSH R7', /AR7/],
    ['DEC DPTR', /INC DPTR only/],
    ['CJNE A,R1,$', /"CJNE A,#data,label"/],
    ['MOV A,300', /needs # before it/],
    ['SETB 30H.1', /0x30 has no bits/],
    ['SETB P1.8', /bits 0 to 7/],
    ['JZ far | DS 200 | far: RET', /1: error: far is 200 bytes away/],
    ['AJMP 800H', /outside the 2 KB block/],
    ['x: NOP | X: NOP', /2: error: X is already defined, on line 1/],
    ['M MACRO | l: NOP | ENDM | M | M', /2: error: .*used on line 5.*\n.*LOCAL l/],
    ['MOV A，#1', /"，" can stand only in a comment/],
    ["DB 'abc", /no closing quote/],
    ['NOP | IF 1', /2: error: This IF has no ENDIF/],
    ['M MACRO | NOP', /1: error: This has no ENDM/],
    ['DSEG | NOP', /cannot go in DATA/],
    ['$INCLUDE (../lost.inc)', /no file "..\/lost.inc"/],
    ['EXTRN CODE (f) | CALL f', /No file in this folder has PUBLIC f/],
    ['NOP | K EQU K+1', /2: error: The value of K depends on itself/],
    ['; only a comment', /no instructions/],
    ['CPL P1', /warning: P1 is a byte/],
    ['MOV A,#300', /warning: 300 does not fit in a byte/],
    ['PUSH A', /warning: .*need ACC/],
    ['MOV R0 #1', /warning: A comma is missing/],
    ['LJMP 0 | LJMP 0 | ORG 3 | NOP | NOP', /4: warning: This overwrites the code of line 2/],
    ['M MACRO | M | ENDM | M', /nested deeper than the limit/],
    ['$INCLUDE (a.asm)', /nested deeper than the limit/],
    ['REPT 60000 | REPT 60000 | ENDM | ENDM', /more than the limit/],
    [`REPT 60000 | REPT 0 | ${'NOP | '.repeat(1000)}ENDM | ENDM`, /more than the limit/],
    [
      `M MACRO a | ${`DB ${'a,'.repeat(900)}a | `.repeat(1000)}ENDM | M ${'1'.repeat(1900)}`,
      /longer than the limit/,
    ],
    [`DB ${'('.repeat(1000)}`, /nested deeper than the limit/],
  ])('%#: %s', (source, message) => {
    expect(messagesOf(source)).toEqual([expect.stringMatching(message)]);
  });
});

test("firmware that is linked for a kit's monitor starts at its first instruction, and gets its interrupts", () => {
  const { lines } = build(
    'ORG 4000H | LJMP go | ORG 400BH | CLR P1.1 | RETI | go: CLR P1.0 | MOV IE,#82H | SETB TR0 | SJMP $',
  );
  const map = new MemoryMap(lines.map(({ address, bytes }) => [address, Uint8Array.from(bytes)]));
  const rom = readHex('kit.hex', Buffer.from(map.asHexString()));
  const { writes, problems } = bareChip(rom).run(10_000);
  expect([writes.map(({ latch }) => latch), problems]).toEqual([[0xfe, 0xfc], []]);
});
