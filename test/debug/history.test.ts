/** Whatever the debugger says of the past must be what a straight, single-stepped run shows. */
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode } from '../../src/machines/mcs51/instructions.ts';
import { hexOf } from '../mcs51/firmware.ts';
import { sleep } from '../support/mips.ts';
import { asm, firmware, straight } from './rig.ts';

const MIPS = `
  .data; seed: .word 1; keys: .word 0; .text
  main: li $t0, 2; sw $t0, 0xffff0000
  again: lw $a0, seed; andi $a0, $a0, 7; jal tree; nop; jal churn; nop; ${sleep(90)}; j again; nop
  tree: addi $sp, $sp, -8; sw $ra, ($sp); sw $a0, 4($sp); blez $a0, leaf; nop
  addi $a0, $a0, -1; jal tree; nop; lw $a0, 4($sp); addi $a0, $a0, -2; jal tree; nop
  leaf: lw $ra, ($sp); addi $sp, $sp, 8; jr $ra; nop
  churn: li $t1, 900; more: addi $t1, $t1, -1; bnez $t1, more; nop
  lw $t0, seed; mul $t0, $t0, 5; addiu $t0, $t0, 3; andi $t0, $t0, 0xff; sw $t0, seed; jr $ra; nop
  .ktext 0x80000180; lui $k0, 0xffff; lw $k0, 4($k0); lui $k1, 0x1001; sw $k0, 4($k1); eret`;

const MCS51 = hexOf(
  'MOV SP,#0x50; MOV TMOD,#1; SETB TR0; SETB ET0; SETB EA',
  `tree: JZ leaf; DEC A; PUSH ACC; LCALL tree; POP ACC; CLR C; RRC A; ACALL tree
   leaf: RET
   churn: MOV R2,#200; DJNZ R2,$; MOV R0,#0x30; MOV A,@R0; ADD A,#5; ANL A,#0x3f; MOV @R0,A; RET
   tick: PUSH ACC; MOV TH0,#0xf9; LCALL count; POP ACC; RETI
   count: INC 0x31; RET
   0x0B: LJMP tick`,
  'MOV A,0x30; ANL A,#7; LCALL tree; LCALL churn',
);

/** The stack of call sites before each instruction, by the plainest possible rules. */
function traceOf(rig, kindOf, watchedIn) {
  const steps = [];
  let [sites, value, expected] = [[], watchedIn(rig.session.startAnother()), undefined];
  let [pending, wait] = [null, 0];
  straight(rig, ({ tick, address, machine }) => {
    const { kind, delay = 0, isHandler } = kindOf(machine, address);
    if (kind === 'taken') return;
    if (isHandler) sites = [expected, ...sites];
    steps.push({ tick, address, sites, changed: watchedIn(machine) !== value });
    value = watchedIn(machine);
    expected = (machine.cpu ?? machine.board.chip).pc;
    if (kind) [pending, wait] = [{ kind, address }, delay];
    if (pending && wait-- === 0) {
      sites = pending.kind === 'call' ? [pending.address, ...sites] : sites.slice(1);
      pending = null;
    }
  });
  return steps;
}

async function mips(delayedBranching) {
  const rig = await asm(MIPS, { display: 'text', clock: 50_000, delayedBranching });
  for (const control of 'abcdefg') {
    rig.play(617);
    // With delay slots, MARS loses an interrupt's handler to a jump.
    if (!delayedBranching)
      for (const type of ['press', 'release']) rig.session.input({ type, control });
  }
  rig.play(100);
  const kindOf = ({ memory, cpu }, address) => {
    const { mnemonic } = memory.instructionAt(address).form;
    const kind = { jal: 'call', jr: 'return', eret: 'return' }[mnemonic];
    if (cpu.pc === 0x8000_0180) return { kind: 'taken' };
    return { kind, delay: Number(delayedBranching), isHandler: address === 0x8000_0180 };
  };
  return { rig, steps: traceOf(rig, kindOf, ({ memory }) => memory.peek(0x1001_0000)), at: 'seed' };
}

async function mcs51() {
  const rig = await firmware(MCS51, { display: 'none', crystal: 1 });
  rig.play(2500);
  const code = (address) => Number.parseInt(rig.api.listing(0, 0, address)[0].code, 16);
  const kinds = new Map();
  const kindOf = (_, address) => {
    if (!kinds.has(address)) kinds.set(address, decode(code(address)).mnemonic);
    const kind = /CALL/.test(kinds.get(address))
      ? 'call'
      : /RET/.test(kinds.get(address)) && 'return';
    return { kind, isHandler: address === 0x0b };
  };
  return { rig, steps: traceOf(rig, kindOf, ({ board }) => board.chip.ram[0x30]), at: '0x30' };
}

describe.each([
  ['MIPS', () => mips(false)],
  ['MIPS with delay slots', () => mips(true)],
  ['the 8051', mcs51],
])('%s', async (name, make) => {
  const { rig, steps, at } = await make();
  const { api, machine } = rig;
  const moments = fc.integer({ min: 3000, max: steps.length - 6000 });
  const check = (body) =>
    fc.assert(
      fc.asyncProperty(moments, fc.nat(), async (i, chance) => {
        // Most of the time goes in a flat loop, so start where something happens.
        const start = steps.findIndex((step, j) => j >= i && step.sites.length > 1 + (chance % 3));
        const index = chance % 4 && start > 0 && start < steps.length - 3000 ? start : i;
        api.setBreakpoints([]);
        api.setWatchpoints([]);
        await api.go({ to: 'tick', tick: steps[index].tick });
        await body(index);
      }),
      { seed: 3, numRuns: 25 },
    );
  const expectAt = async (step) => {
    const { tick, calls } = await api.view();
    expect([tick, ...calls.map(({ site }) => site.address)]).toEqual([
      step.tick,
      step.address,
      ...step.sites,
    ]);
  };
  const depth = (i) => steps[i].sites.length;
  const move = (to, back) => api.go({ to, by: 'instruction', back });

  test(
    'a step back and a step forward are one instruction, with the true call stack',
    { tags: ['slow'] },
    () =>
      check(async (i) => {
        const state = machine.save();
        await expectAt(steps[i]);
        await move('into', true);
        await expectAt(steps[i - 1]);
        await move('into', false);
        // Vitest's own comparison takes seconds on a large typed array.
        expect(isDeepStrictEqual(machine.save(), state), 'same state').toBe(true);
      }),
  );

  test('over and out end where the trace says, both ways', { tags: ['slow'] }, () =>
    check(async (i) => {
      const from = async (to, back, step) => {
        await api.go({ to: 'tick', tick: steps[i].tick });
        await move(to, back);
        await expectAt(step);
      };
      const later = (most) => steps.find((_, j) => j > i && depth(j) <= most);
      const earlier = (most) => steps.findLast((_, j) => j < i && depth(j) <= most);
      await from('over', false, later(depth(i)));
      // The instruction before may lie in a call that has just returned to a shallower place.
      await from('over', true, earlier(depth(i)));
      if (depth(i) === 0) return;
      await from('out', false, later(depth(i) - 1));
      const call = earlier(depth(i) - 1);
      const isCall = call.address === steps[i].sites[0];
      if (isCall && !name.includes('delay')) await from('out', true, call);
    }),
  );

  test('continuing finds the nearest breakpoint or change, both ways', { tags: ['slow'] }, () =>
    check(async (i) => {
      const { address } = steps[i - 500];
      api.setBreakpoints([{ address }]);
      await api.go({ to: 'breakpoint', back: true });
      const hit = steps.findLastIndex((step, j) => j < i && step.address === address);
      await expectAt(steps[hit]);
      api.setBreakpoints([]);
      api.setWatchpoints([{ at, on: 'change' }]);
      await api.go({ to: 'breakpoint' });
      const change = steps.findIndex((step, j) => j >= hit && step.changed);
      await expectAt(steps[change]);
      await api.go({ to: 'breakpoint', back: true });
      await expectAt(steps.findLast((step, j) => j < change && step.changed) ?? steps[0]);
    }),
  );
});
