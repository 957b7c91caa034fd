import { describe, expect, test } from 'vitest';
import { restoreState, saveState } from '../../../../src/core/state.ts';
import { A64 } from '../../../../src/machines/pi/a64/index.ts';
import { SYSTEM_REGISTERS } from '../../../../src/machines/pi/a64/system-registers.ts';
import { BareCore, ORIGIN } from '../../../pi/bare-core.ts';
import { isProgramMissing } from '../../../support/programs.ts';
import { assemble, GCC } from './tools.ts';

/** A program with no vectors ends at its `hlt`. */
const start = (source, options = {}, origin = ORIGIN) =>
  new BareCore(options).load(assemble(source, origin), origin);
const values = (core, names) => names.split(' ').map((name) => Number(core.register(name)));

const dropTo = (level, from = level + 1, ownStack = level > 0) =>
  `mov x9, ${0x3c0 + 4 * level + Number(ownStack)}; msr spsr_el${from}, x9; adr x9, 1f; msr elr_el${from}, x9; eret; 1:`;

/** Each vector leaves its offset in x20 and goes to `handler`. */
const vectors = (handler) =>
  `.balign 2048; vectors: ${Array.from({ length: 16 }, (_, i) => `.balign 128; mov x20, ${128 * i}; b handler`).join(';')}
  handler: ${handler}`;
const REPORT = 'mrs x21, esr_el1; mrs x22, elr_el1; mrs x23, spsr_el1; mrs x24, far_el1; b .';

describe.skipIf(isProgramMissing(GCC))('the A64 core', () => {
  test('starts as the firmware leaves it', () => {
    const source =
      'mrs x0, currentel; mrs x1, daif; mrs x2, mpidr_el1; mrs x3, midr_el1; mrs x4, cntfrq_el0; mrs x5, sctlr_el2; hlt 0';
    expect(values(start(source).run(), 'x0 x1 x2 x3 x4 x5')).toEqual([
      8, 0x3c0, 0x8000_0000, 0x410f_d034, 20e6, 0x30c5_0830,
    ]);
    expect(values(start(source, { part: 'cortex-a72' }, 0).run(), 'x0 x3')).toEqual([
      12, 0x410f_d083,
    ]);
  });

  test('keeps a stack pointer for each level', () => {
    const core =
      start(`mov x0, 0x100; mov sp, x0; mov x0, 0x200; msr sp_el1, x0; mov x0, 0x300; msr sp_el0, x0
      mov x1, sp; ${dropTo(1)} mov x2, sp; msr spsel, 0; mov x3, sp; msr spsel, 1; mov x4, sp; mrs x5, currentel; hlt 0`);
    expect(values(core.run(), 'x1 x2 x3 x4 x5')).toEqual([0x100, 0x200, 0x300, 0x200, 4]);
  });

  test.each([
    ['svc 7', 1, 0x200, 0x5600_0007, 4, 0],
    ['svc 7', 0, 0x400, 0x5600_0007, 4, 0],
    ['brk 9', 1, 0x200, 0xf200_0009, 0, 0],
    ['udf 0', 1, 0x200, 0x0200_0000, 0, 0],
    ['mrs x0, hcr_el2', 1, 0x200, 0x0200_0000, 0, 0],
    ['ldr x0, [x1]', 1, 0x200, 0x9600_0010, 0, 2 ** 40],
    ['str x0, [x1]', 0, 0x400, 0x9200_0050, 0, 2 ** 40],
  ])(
    '%s at EL%i enters the vector at %i',
    (instruction, level, vector, syndrome, returnsAfter, address) => {
      const core = start(`adr x0, vectors; msr vbar_el1, x0; ${dropTo(level, 2)}
      mov x1, 1 << 40; cmp x0, x0; adr x19, .+4; ${instruction}; ${vectors(REPORT)}`).run(100);
      const [at] = values(core, 'x19');
      const saved = 0x6000_03c0 + 5 * level;
      expect(values(core, 'x20 x21 x22 x23 x24')).toEqual([
        vector,
        syndrome,
        at + returnsAfter,
        saved,
        address,
      ]);
    },
  );

  test.each([
    ['udf 5', { kind: 'undefined', word: 5 }],
    ['svc 0', { kind: 'call', name: 'svc', number: 0 }],
    ['mov x1, -8; str x0, [x1]', { kind: 'unmapped', access: 'store', address: 2n ** 64n - 8n }],
    ['mov x1, 1 << 32; br x1', { kind: 'unmapped', access: 'fetch', address: 2n ** 32n }],
    ['msr scr_el3, x0', { kind: 'privileged', word: 0xd51e_1100 }],
    ['mov x0, 13; msr spsr_el2, x0; eret', { kind: 'privileged', word: 0xd69f_03e0 }],
    ['mov x0, 1; msr sctlr_el1, x0', { kind: 'unsupported', feature: 'the MMU' }],
    [
      'mov x0, 0x13; msr spsr_el2, x0; eret',
      { kind: 'unsupported', feature: '32-bit code in a 64-bit image' },
    ],
    [
      '.arch armv8-a+crypto; aese v0.16b, v1.16b',
      { kind: 'unsupported', feature: 'the instruction aese v0.16b, v1.16b' },
    ],
    ['at s1e1r, x0', { kind: 'unsupported', feature: 'the instruction at s1e1r, x0' }],
    [
      'mrs x0, pmccntr_el0',
      { kind: 'unsupported', feature: 'the performance monitors (s3_3_c9_c13_0)' },
    ],
  ])('without vectors, %s is a fault', (source, fault) => {
    expect(start(source).run(100).fault).toEqual(fault);
  });

  const TICKING = `adr x0, vectors; msr vbar_el1, x0; ${dropTo(1)}
    mov x0, 1000; msr cntp_tval_el0, x0; mov x1, 1; msr cntp_ctl_el0, x1; msr daifclr, 2
    2: WAIT; cmp x5, 3; b.lt 2b; mrs x6, cntpct_el0; msr daifset, 2; b .
    ${vectors('add x5, x5, 1; cmp x5, 100; msr cntp_tval_el0, x0; eret')}`;

  test.each(['wfi', 'wfe', 'nop'])(
    'the timer interrupts a loop of %s, alike in every mode',
    (wait) => {
      const image = assemble(TICKING.replace('WAIT', wait));
      const [plain, ...others] = ['interpreter', 'adaptive', 'eager'].map((mode) =>
        new BareCore({ mode }).load(image).run(700),
      );
      const saved = saveState(plain);
      expect(values(plain.run(5000), 'x5 x20')).toEqual([3, 0x280]);
      expect(Math.floor(values(plain, 'x6')[0] / 100)).toBe(30);
      for (const other of others)
        expect(other.run(5000).cpu.registers()).toEqual(plain.cpu.registers());
      restoreState(plain, saved);
      expect(plain.run(5000).cpu.registers()).toEqual(others[0].cpu.registers());
    },
  );

  test('an interrupt reaches EL2 only if HCR_EL2 routes it there, but wakes wfi anyway', () => {
    const source = (
      hcr,
    ) => `adr x0, vectors; msr vbar_el2, x0; mov x0, ${hcr}; msr hcr_el2, x0; mov x0, 99
      msr cntv_cval_el0, x0; msr cntv_ctl_el0, x0; mov x0, 1; msr cntv_ctl_el0, x0; msr daifclr, 2; wfi
      mrs x1, cntv_ctl_el0; b .; ${vectors('b .')}`;
    expect(values(start(source(0)).run(100), 'x20 x1')).toEqual([0, 5]);
    expect(values(start(source(0x10)).run(100), 'x20 x1')).toEqual([0x280, 0]);
  });

  test('wfe sleeps for a millisecond, unless an event is waiting', () => {
    const core = start('sevl; wfe; mrs x0, cntpct_el0; wfe; mrs x1, cntpct_el0; hlt 0').run();
    expect(values(core, 'x0 x1')).toEqual([4, 20_006]);
  });

  test.each([
    'ldr x1, =50000000; 1: mrs x0, cntpct_el0; cmp x0, x1; b.lo 1b',
    'ldr x1, =50000000; 1: isb; mrs x0, cntvct_el0; sub x2, x0, x1; tbnz x2, 63, 1b',
    'ldr x1, =50000000; msr cntp_cval_el0, x1; mov x1, 3; msr cntp_ctl_el0, x1; 1: mrs x0, cntp_ctl_el0; tbz x0, 2, 1b',
    'ldr w1, =9000000; 1: nop; subs w1, w1, 1; b.ne 1b',
    'mov x1, 0x1000; ldr w2, =4000000; 1: ldr w0, [x1]; add w0, w0, 1; str w0, [x1]; cmp w0, w2; b.le 1b',
  ])('a wait is skipped: %s', (loop) => {
    const { cpu, ticks, fault } = start(`${loop}; hlt 0`).run();
    expect(fault.name).toBe('hlt');
    expect(ticks).toBeGreaterThan(2e7);
    expect(cpu.engine.effort.skipped).toBeGreaterThan(0.9 * ticks);
  });

  test('a store-exclusive succeeds once, at the address that was loaded', () => {
    const core = start(`mov x0, 0x1000; add x1, x0, 64; mov x2, 7
      ldxr x3, [x0]; stxr w10, x2, [x0]; stxr w11, x0, [x0]; ldxr x3, [x0]; stxr w12, x2, [x1]
      ldaxp x3, x4, [x0]; clrex; stlxp w13, x0, x0, [x0]; ldaxp x3, x4, [x0]; stlxp w14, x3, x3, [x0]; ldp x5, x6, [x0]; hlt 0`);
    expect(values(core.run(), 'x10 x11 x12 x13 x14 x5 x6')).toEqual([0, 1, 1, 1, 0, 7, 7]);
  });

  test('dc zva clears its line, and other cache operations do nothing', () => {
    const core = start(`mov x0, 0x1000; mov x1, 5; stp x1, x1, [x0, 56]; add x2, x0, 9
      dc civac, x2; ic iallu; tlbi vmalle1; dc zva, x2; ldp x3, x4, [x0, 56]; hlt 0`);
    expect(values(core.run(), 'x3 x4')).toEqual([0, 5]);
  });

  test('the board hears only of accesses that are unaligned for their elements', () => {
    const core = start(
      'mov x0, 0x1004; ld1 {v0.4s}, [x0]; ldp w1, w2, [x0]; st1 {v0.2d}, [x0]; ldr q0, [x0]; hlt 0',
    );
    expect(core.run().unaligned).toEqual([
      ['store', 0x1004, 8],
      ['load', 0x1004, 16],
    ]);
  });

  test('a debugger can set what it lists', () => {
    const { cpu } = start('fadd s0, s1, s1; cset x2, mi; add x3, sp, 1; hlt 0');
    for (const [name, value] of [
      ['v1', 0x3fc0_0000n],
      ['nzcv', 1n << 31n],
      ['sp', 64n],
    ])
      expect(cpu.setRegister(name, value)).toBe(true);
    expect(cpu.setRegister('currentel', 0n)).toBe(false);
    cpu.engine.run(3);
    const listed = Object.fromEntries(
      cpu.registers().map((each) => [each.name, each.text ?? each.value]),
    );
    expect(listed).toMatchObject({ v0: '3', x2: 1n, x3: 65n, nzcv: 'N---', currentel: 'EL2' });
  });

  test('system instructions disassemble to their source', () => {
    const lines = [
      ...[...SYSTEM_REGISTERS.values()].map(({ name }) => `mrs x3, ${name}`),
      ...`msr vbar_el1, xzr; msr daifset, #0x2; msr spsel, #0x1; svc #0x0; hvc #0x1; smc #0x2; brk #0x3e8; hlt #0x0; eret; nop; yield
      wfe; wfi; sev; sevl; clrex; isb; dsb sy; dmb ishld; dsb st; dc zva, x1; dc cisw, x2; ic iallu; tlbi alle2; tlbi vae1is, x4; bti c`.split(
        /[;\n] */,
      ),
    ];
    const words = new Uint32Array(new Uint8Array(assemble(lines.join('\n'))).buffer);
    expect([...words].map((word) => A64.disassemble(word, 0))).toEqual(lines);
  });
});
