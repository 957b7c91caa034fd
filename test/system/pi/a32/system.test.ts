import { describe, expect, test } from 'vitest';
import { A32 } from '../../../../src/machines/pi/a32/index.ts';
import { BareCore } from '../../../pi/bare-core.ts';
import { assemble, CORES, noClang } from './tools.ts';

/** A program with no vectors ends at its `bkpt`. */
function run(source, { version = 7, mode, ticks = 10_000 } = {}) {
  const image = assemble(`${source}; bkpt`, { version });
  return new BareCore({ type: A32, part: CORES[version].part, mode })
    .load(image, 0x8000)
    .run(ticks);
}
const values = (core, names) => names.split(' ').map((name) => Number(core.register(name)));

/** Each vector leaves its offset in r7 and goes to `handler`. */
const withVectors = (program, handler, op1 = 0) => {
  const each = (line) => [0, 4, 8, 12, 16, 20, 24, 28].map(line).join(';');
  return `adr r0, vectors; mcr p15, ${op1}, r0, c12, c0, 0; ${program}; b .
    .balign 32; vectors: ${each((at) => `b at${at}`)}; ${each((at) => `at${at}: mov r7, #${at}; b handler`)}
    handler: ${handler}`;
};
/** The physical timer interrupts after so many counts. */
const alarm = (counts) =>
  `ldr r0, =${counts}; mcr p15, 0, r0, c14, c2, 0; mov r0, #1; mcr p15, 0, r0, c14, c2, 1`;
const SILENCE = 'mov r0, #0; mcr p15, 0, r0, c14, c2, 1';

describe.skipIf(noClang)('the A32 core', () => {
  test.each([
    [6, 0x410f_b767],
    [7, 0x410f_c075],
  ])('starts as course games expect, on ARMv%i', (version, midr) => {
    const core = run('mrs r3, cpsr; mrc p15, 0, r4, c0, c0, 0', { version });
    expect(values(core, 'r0 r1 r2 r3 r4 sp')).toEqual([0, 0xc42, 0x100, 0x1d3, midr, 0x8000]);
  });

  test('banks sp and lr for each mode, and r8 to r12 for FIQ alone', () => {
    const core = run(`mov r8, #1; mov sp, #2; cps #0x11; mov r8, #3; mov sp, #4
      msr cpsr_c, #0xd2; mov r0, r8; mov sp, #5; cps #0x1f; mov sp, #6; mov lr, #7
      cps #0x11; mov r1, r8; mov r2, #0x100; stm r2, {r8, sp, lr}^; ldm r2, {r3-r5}
      cps #0x13; mrs r6, sp_irq; ldm r2, {lr}^`);
    expect(values(core, 'r0 r1 r3 r4 r5 r6 sp sp_fiq lr_usr')).toEqual([1, 3, 1, 6, 7, 5, 2, 4, 1]);
  });

  test.each([
    ['udf #0', 4, 0x9b, 4],
    ['mcr p15, 0, r0, c1, c0, 0', 4, 0x9b, 4],
    ['svc #7', 8, 0x93, 4],
    ['bkpt', 12, 0x197, 4],
    ['str r0, [r1]', 16, 0x197, 8],
  ])('%s in user mode enters the vector at %i', (instruction, vector, control, link) => {
    const program = `mov r1, #0x70000000; cmp r0, r0; msr cpsr_cx, #0x10; adr r6, .+4; ${instruction}`;
    const core = run(withVectors(program, 'b .'));
    const [at] = values(core, 'r6');
    expect(values(core, 'r7 cpsr spsr lr')).toEqual([
      vector,
      0x6000_0000 + control,
      0x6000_0010,
      at + link,
    ]);
    if (vector === 16) expect(values(core, 'dfar dfsr')).toEqual([0x7000_0000, 0x808]);
  });

  test.each(['ldm r1, {r0-r3}', 'ldm r1, {r0-r3}^', 'ldm r1, {r1, r2, pc}'])(
    '%s leaves its base as it was, if it aborts on a later word',
    (instruction) => {
      const [lastWords, end] = [2 ** 24 - 8, 2 ** 24];
      const core = run(withVectors(`ldr r1, =${lastWords}; ${instruction}`, 'b .'));
      expect(values(core, 'r7 r1 dfar')).toEqual([16, lastWords, end]);
    },
  );

  test('SCTLR.V moves the vectors to where there is no memory', () => {
    const high = 'mrc p15, 0, r0, c1, c0, 0; orr r0, #0x2000; mcr p15, 0, r0, c1, c0, 0';
    expect(run(withVectors(`${high}; svc #0`, 'b .')).fault).toMatchObject({ name: 'svc' });
    const { fault } = run(withVectors(`${high}; ${alarm(9)}; cpsie i`, 'b .'));
    expect(fault).toMatchObject({ access: 'fetch', address: 0xffff_0018n });
  });

  test.each([
    'subs pc, lr, #4',
    'sub lr, #4; mov sp, #0x1000; push {r0, lr}; ldm sp!, {r0, pc}^',
    'sub lr, #4; srsdb #0x13!; cps #0x13; rfeia sp!',
  ])('an interrupt keeps the flags and the place, and returns by %s', (leave) => {
    const program = `${alarm(301)}; cpsie i; mov r4, #0; mov r5, #200; 1: subs r5, #1; add r4, #3; bne 1b`;
    const core = run(withVectors(program, `${SILENCE}; cmp r0, r0; ${leave}`));
    expect(values(core, 'r7 r4 cpsr sp')).toEqual([24, 600, 0x6000_0153, 0x8000]);
  });

  test.each([6, 7])(
    'compiled code changes mode and takes interrupts exactly, on ARMv%i',
    (version) => {
      // The timer's period does not divide the loop's, so interrupts come all over the loop.
      const program = `mov r6, #0x1000; ${alarm(2 * 53)}; mov r5, #300
      1: msr cpsr_c, #0x51; adds r8, r5, r8, ror #3; add sp, r8; stm r6, {r8, sp, lr}^
      cps #0x1f; adc r8, sp; add sp, r5; cpsid i, #0x13; ldm r6, {r9, lr}^; mov sp, #0x2000
      adr lr, 2f; mrs r1, cpsr; bic r1, #0x80; msr spsr_fsxc, r1; srsdb #0x13!; rfeia sp!
      2: svc #0; add r4, r9; subs r5, #1; bne 1b; cpsid i; mov r0, #0; mcr p15, 0, r0, c12, c0, 0; bkpt`;
      const handler = `cmp r7, #24; add r4, lr, r4, ror #1; movsne pc, lr; add r3, #1; ${alarm(2 * 53)}; subs pc, lr, #4`;
      const [plain, fast] = ['interpreter', 'eager'].map((mode) =>
        run(withVectors(program, handler), { version, mode, ticks: 1e5 }),
      );
      expect([fast.ticks, fast.cpu.registers()]).toEqual([plain.ticks, plain.cpu.registers()]);
      expect([fast.fault.name, values(fast, 'r3')[0] > 100]).toEqual(['bkpt', true]);
      expect(fast.cpu.engine.effort.compiled).toBeGreaterThan(fast.ticks / 4);
    },
  );

  test('wfi sleeps until an interrupt, even a masked one', () => {
    const core = run(`${alarm(2_000_000)}; wfi; mrrc p15, 0, r4, r5, c14`, { ticks: 2e6 });
    expect(values(core, 'r4')[0]).toBeGreaterThan(2_000_000);
    expect(core.cpu.engine.effort.interpreted).toBeLessThan(10);
  });

  test('a program that takes Hyp mode for granted can leave it, or stay', () => {
    const left = run(
      'adr r0, 1f; msr elr_hyp, r0; mov r0, #0xdf; msr spsr_cxsf, r0; eret; udf #0; 1:',
    );
    expect([left.fault.name, ...values(left, 'cpsr')]).toEqual(['bkpt', 0xdf]);
    const program = `${alarm(100)}; cpsie i; wfi; mov r4, sp`;
    const stayed = run(withVectors(program, `${SILENCE}; eret`, 4));
    expect(values(stayed, 'r7 r4 cpsr')).toEqual([24, 0x8000, 0x15a]);
  });

  describe('with 44332211 and 88776655 at 0x1000', () => {
    const ACCESSES = `mov r0, #0x1000; ldr r1, =0x44332211; ldr r2, =0x88776655; stm r0, {r1, r2}
      ldr r3, [r0, #2]; ldrh r4, [r0, #3]; add sp, r0, #0x11; push {r2}; str r1, [r0, #0x23]
      ldr r5, [r0, #0xc]; ldr r6, [r0, #0x20]`;
    const ALLOW = 'mrc p15, 0, r0, c1, c0, 0; orr r0, #1 << 22; mcr p15, 0, r0, c1, c0, 0;';
    const UNALIGNED = [0x6655_4433, 0x5544, 0x7766_5500, 0x1100_0000, 0x100d];

    test.each(['interpreter', 'eager'])('an ARM1176 ignores low bits, in the %s mode', (mode) => {
      const core = run(ACCESSES, { version: 6, mode });
      expect(values(core, 'r3 r4 r5 r6 sp')).toEqual([
        0x2211_4433, 0x4433, 0x8877_6655, 0x4433_2211, 0x100d,
      ]);
      expect(core.unaligned).toEqual([]);
    });

    test('an ARM1176 makes unaligned accesses once it is told to', () => {
      const core = run(ALLOW + ACCESSES, { version: 6 });
      expect([values(core, 'r3 r4 r5 r6 sp'), core.unaligned]).toEqual([UNALIGNED, []]);
    });

    test('a Cortex-A7 makes them, and reports them', () => {
      const core = run(ACCESSES);
      expect([values(core, 'r3 r4 r5 r6 sp'), core.unaligned[0]]).toEqual([
        UNALIGNED,
        ['load', 0x1002, 4],
      ]);
    });
  });

  test('runs through data whose condition fails, and turns on VFP without using it', () => {
    const core = run(`cmp sp, #0; .word 0x07f000f0, 0x000099b8, 0x0e300a00
      mov r0, #0xf00000; mcr p15, 0, r0, c1, c0, 2; mov r0, #1 << 30; .word 0xeee80a10`);
    expect(core.fault.name).toBe('bkpt');
  });

  test.each([
    ['adr r0, .+9; bx r0', 'Thumb code'],
    ['nop; .word 0xfa000000', 'Thumb code'],
    ['nop; .word 0xee300a00', 'floating point (VFP)'],
    ['nop; .word 0xf2200800', 'vector instructions (NEON)'],
    ['mov r0, #1; mcr p15, 0, r0, c1, c0, 0', 'the MMU'],
    ['mov r0, #1 << 25; mcr p15, 0, r0, c1, c0, 0', 'big-endian data'],
    ['mov r0, #1 << 30; mcr p15, 0, r0, c1, c0, 0', 'Thumb code'],
    ['nop; mrc p15, 0, r0, c9, c13, 0', 'the performance monitors (mrc p15, #0, r0, c9, c13, #0)'],
    ['nop; setend be', 'big-endian data'],
  ])('refuses %s at its instruction, by name', (source, feature) => {
    const core = run(source);
    expect([core.fault, core.cpu.engine.pc]).toEqual([{ kind: 'unsupported', feature }, 0x8004]);
  });

  test('skips a counted delay and a wait for the generic counter, exactly', () => {
    const source = `mov r0, #0x40000; 1: subs r0, #1; bne 1b
      2: mcr p15, 0, r0, c7, c10, 5; mrrc p15, 0, r4, r5, c14; cmp r4, #0x200000; blo 2b`;
    const [plain, fast] = ['interpreter', 'adaptive'].map((mode) =>
      run(source, { mode, ticks: 2e6 }),
    );
    expect([fast.ticks, fast.cpu.registers()]).toEqual([plain.ticks, plain.cpu.registers()]);
    expect(fast.cpu.engine.effort.skipped).toBeGreaterThan(0.8 * fast.ticks);
  });
});
