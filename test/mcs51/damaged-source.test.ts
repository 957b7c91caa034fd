import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { assemble } from '../../src/machines/mcs51/assembler/index.ts';
import { translateProgram } from '../../src/machines/mcs51/keil/translate.ts';
import { CUnit } from '../../src/machines/mcs51/keil/unit.ts';
import { folderWith } from './firmware.ts';

/** Copies of a text, each with a few words dropped or swapped for others of its own. */
function* damaged(text, count) {
  const random = new Random(1);
  const words = text.match(/\w+|\n|\S/g);
  const any = () => random.below(words.length);
  for (let i = 0; i < count; i++) {
    const copy = [...words];
    for (let edits = 0; edits < 3; edits++) copy[any()] = edits ? words[any()] : '';
    yield copy.join(' ');
  }
}

test("damaged C in Keil's dialect keeps every line in place, unless a bracket is unmatched", () => {
  const source = `extern char __registers_standard; sfr P4 = 0xC0; sbit LED = P1^0;
    typedef struct Dot { char x, y[2]; struct Dot *next; } Dot; enum { A, B };
    char bdata flags; sbit ready = flags^1; char xdata port _at_ 0x300; extern bit done;
    Dot code dots[][2] = {1, 2, 3, 0, {4}}; void (code *run)(void); union { int n; char c; } u;
    old(a, b) char a; { Dot copy = dots[0][0]; return ~a == b; }
    void draw(Dot dot, n) interrupt 1 using 1 { LED = ~LED; _nop_(), _nop_(); draw(dots[0][1]); }
    main() { printf("%bd", sizeof(dots), u.n); late(); }`;
  let translated = 0;
  for (const text of damaged(source, 200)) {
    const options = { isKeil: true, arraysInXdata: true };
    const { texts, diagnostics } = translateProgram([new CUnit(text)], options);
    translated += texts.length;
    if (texts.length > 0) expect(texts[0].split('\n').length).toBe(text.split('\n').length);
    else expect(diagnostics[0].message).toMatch(/is never closed|closes nothing/);
  }
  expect(translated).toBeGreaterThan(40);
});

test('damaged assembly gets errors that name their lines', () => {
  const source = `$INCLUDE (REG52.INC)
    N EQU R2
    WAIT MACRO r, n
    LOCAL l
    l: DJNZ r, l
    ENDM
    V SEGMENT DATA
    RSEG V
    v1: DS 2
    CSEG AT 0
    IF HIGH (go + 1) = 0
    REPT 2
    WAIT N, <1>
    ENDM
    ENDIF
    go: MOVC A, @A+DPTR
    CJNE A, #1 / 2, go
    SETB ACC.7
    DB 'a', v1`;
  for (const text of damaged(source, 100)) {
    const { diagnostics, lines } = assemble(folderWith({ 'a.asm': text }), 'a.asm');
    expect(diagnostics.filter(({ line }) => !(line > 0))).toEqual([]);
    const isBuilt = !diagnostics.some(({ severity }) => severity === 'error');
    const fits = ({ address, bytes }) =>
      address >= 0 &&
      address + bytes.length <= 0x10000 &&
      bytes.every((byte) => byte === (byte & 0xff));
    expect(!isBuilt || lines.every(fits)).toBe(true);
  }
});
