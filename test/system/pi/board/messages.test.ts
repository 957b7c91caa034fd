import { describe, expect, test } from 'vitest';
import { formatDiagnostic } from '../../../../src/core/diagnostic.ts';
import { noCompiler, run } from './support.ts';

/** Runs `body`, which is on line 2, in a function called `step`. */
function outcome(body, { before = '', times = 1, ...options } = {}) {
  const main = `void main() { for (int i = 0; i < ${times}; i++) step(); }`;
  const machine = run(`${before}\nvoid step() { ${body} }\n${main}`, options);
  const said = machine.diagnostics.filter(({ severity }) => severity !== 'info');
  return { status: machine.status, messages: said.map(formatDiagnostic) };
}

const only = (pattern) => [expect.stringMatching(pattern)];

describe.skipIf(noCompiler)('a fault is explained', () => {
  test.each([
    ['asm(".inst 0x00001234");', /0x1234 is an undefined instruction/],
    ['AT(0x123456780) = 1;', /writes 0x123456780, where there is no memory/],
    ['AT(0x7e200000) = 1;', /use 0xFE000000 in place of 0x7E000000/],
    ['AT(0xc0100000) = 1;', /mask it with 0x3FFFFFFF/],
    ['AT((int)0xfe200000) = 1;', /sign-extended/],
    ['((void (*)())0x5000)();', /jumped to 0x5000, where there is no code/],
    ['((void (*)())0x80002)();', /jumped to 0x80002, which is not a multiple of 4/],
    ['asm("svc 0");', /svc #0 raises an exception/],
    ['MSR(scr_el3, 1);', /not allowed at the current exception level/],
    ['MSR(sctlr_el2, 1);', /uses the MMU/],
    ['*(u64 *)0xe0 = (u64)step; asm("sev");', /uses a second core/],
    ['REG(0x980010) = 1;', /uses USB/],
    ['REG(0x204004) = 1;', /uses SPI/],
    ['REG(0x7000) = 1;', /uses DMA/],
  ])('with its function and line: %s', (body, message) => {
    const { status, messages } = outcome(body);
    expect([status, messages]).toEqual(['fault', only(message)]);
    expect(messages[0]).toMatch(/^main\.c:2: error: In step: /);
  });

  test.each([
    ['step();', /stack has run into the image/],
    ['asm("mov x0, 0x70000; mov sp, x0"); dive();', /overflowed past the bottom of memory/],
    ['asm("mov x0, 0; mov sp, x0"); dive();', /before the stack pointer has been set/],
    ['asm("mov x30, 0x5000; ret");', /has returned to 0x5000/],
    ['for (u32 *p = (u32 *)step; ; p++) *p = 0;', /overwritten its own code/],
  ])('by its cause: %s', (body, message) => {
    const { status, messages } = outcome(body, { before: 'void dive() { dive(); }', ms: 1000 });
    expect([status, messages.at(-1)]).toEqual(['fault', only(message)[0]]);
  });

  test('on the board that the user chose', () => {
    const { messages } = outcome("put('a');", { choices: { board: 'pi3' } });
    expect(messages).toEqual(only(/set board to pi4/));
  });

  test.each([
    ['skips it', 'MSR(elr_el2, MRS(elr_el2) + 4);', 'ended', []],
    ['returns to it', '', 'fault', only(/again and again/)],
    ['halts', 'asm("b .");', 'fault', only(/halted after its fault/)],
  ])('once, where a handler %s', (_, handler, status, more) => {
    const before = `void on_fault() { ${handler} }`;
    const seen = outcome('MSR(vbar_el2, vectors); AT(1ul << 40) = 1; wait(110000);', {
      before,
      times: 2,
      ms: 500,
    });
    expect(seen).toEqual({
      status,
      messages: [...only(/main\.c:2: warning: .* handler takes over/), ...more],
    });
  });
});

describe.skipIf(noCompiler)('a warning is given once, and the program goes on', () => {
  const outputs = 'make_output(9); make_output(11);';
  const pulse = 'GPIO(0x28) = 1 << 11; GPIO(0x1c) = 1 << 11;';
  test.each([
    ['AT(0x100002) = 1;', /4-byte store is at the unaligned address 0x100002/],
    ['AT(8) = 1;', /null pointer/],
    ['MESSAGE(m, 0x10002, 4, 0, 0); m[0] = 16; send(m, 8);', /length as 16 bytes, but takes 28/],
    ['MESSAGE(m, 0x10002, 1 << 20, 0, 0); send(m, 8);', /tag 0x10002 a size of 1048576/],
    ['MESSAGE(m, 0x48003, 4, 0, 8); send(m, 8);', /needs a size of 8 bytes/],
    ['MESSAGE(m, 0x48003, 8, 0, 9000, 9000); send(m, 8);', /too large/],
    ['REG(0xb8a0) = 0x10000c;', /channel 12/],
    ['screen(15);', /depth of 15 bits/],
    ['REG(0x215040) = 65;', /before it is enabled/],
    ['REG(0x210000) = 1;', /knows no peripheral/],
    ['read_pad(9, 10, 11);', /latch line, GPIO 9, is not an output/],
    [`${outputs} GPIO(0x1c) = 1 << 9; ${pulse}`, /while its latch is high/],
    [
      `${outputs} GPIO(0x1c) = 1 << 9; GPIO(0x28) = 1 << 9; ${pulse} GPIO(0x34);`,
      /before its first bit/,
    ],
    [`${outputs} for (int i = 0; i < 16; i++) { ${pulse} }`, /no latch/],
  ])('%s', (body, message) => {
    expect(outcome(body, { times: 3 })).toEqual({ status: 'ended', messages: only(message) });
  });
});

describe.skipIf(noCompiler)('a stack inside the image', () => {
  const onStack = (before, top) =>
    outcome(`asm("mov sp, %0" :: "r"(${top})); work();`, {
      before: `${before} void work() { volatile u32 a[8] = { 1, 2, 3 }; wait(250000); for (;;) {} }`,
      ms: 500,
    });

  test('gets one warning if it overwrites data, though nothing faults', () => {
    const words = Array.from({ length: 400 }, (_, index) => 100 + index);
    const seen = onStack(`_Alignas(16) u32 picture[] = { ${words} };`, 'picture + 200');
    expect(seen).toEqual({ status: 'ended', messages: only(/warning: .*stack has run into/) });
  });

  test.each([0, 0xdeadbeef])('gets none in room of its own, filled with %d', (fill) => {
    const room = `struct { _Alignas(16) u32 room[400], next; } s = { { [0 ... 399] = ${fill} }, 7 };`;
    expect(onStack(room, '(s.next++, s.room + 400)')).toEqual({ status: 'ended', messages: [] });
  });
});
