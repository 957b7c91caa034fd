import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { restoreState, saveState } from '../../src/core/state.ts';
import { MODELS } from '../../src/machines/mcs51/cpu/models.ts';
import { Rom } from '../../src/machines/mcs51/cpu/rom.ts';
import * as reg from '../../src/machines/mcs51/cpu/sfr.ts';
import { disassemble } from '../../src/machines/mcs51/disassembler.ts';
import { INSTRUCTIONS } from '../../src/machines/mcs51/instructions.ts';
import { assemble, bareChip } from './bare-chip.ts';

describe('the instruction table', () => {
  test('has every opcode once, in the 111 forms of the data book and one undefined', () => {
    const opcodes = INSTRUCTIONS.flatMap((each) => each.opcodes).sort((a, b) => a - b);
    expect(opcodes).toEqual(Array.from({ length: 256 }, (_, i) => i));
    expect(INSTRUCTIONS).toHaveLength(112);
  });

  test("says how each form changes the PC, in agreement with the form's effect", () => {
    const transferOf = ({ effect, operands }) => {
      if (!effect.includes('PC = ')) return undefined;
      if (effect.includes('STACK = PC')) return 'call';
      if (effect.includes('endInterrupt')) return 'interrupt-return';
      if (effect.includes('= STACK')) return 'return';
      if (effect.includes('if (')) return 'branch';
      return operands[0].kind === '@A+DPTR' ? 'indirect-jump' : 'jump';
    };
    expect(INSTRUCTIONS.filter((each) => each.transfer !== transferOf(each))).toEqual([]);
  });

  test.each([
    ['85 90 30', 'MOV 0x30,P1'],
    ['90 12 34', 'MOV DPTR,#0x1234'],
    ['30 91 fd', 'JNB P1.1,0x07FE'],
    ['d2 af', 'SETB EA'],
    ['b0 0b', 'ANL C,/0x21.3'],
    ['b7 0a 02', 'CJNE @R1,#0x0A,0x0803'],
    ['f1 23', 'ACALL 0x0F23'],
    ['f3', 'MOVX @R1,A'],
    ['dd fe', 'DJNZ R5,0x07FE'],
    ['22', 'RET'],
  ])('%s at 0x07FE is %s', (bytes, text) => {
    const block = Buffer.from(bytes.replaceAll(' ', ''), 'hex');
    const { bytes: code } = new Rom([[0x7fe, block]]);
    expect(disassemble(code, 0x7fe)).toMatchObject({ text, length: block.length });
  });
});

describe('ports', () => {
  test('a held key shows on its pin, and does not stick in the latch', () => {
    const board = bareChip('CPL P2.7; ORL P2,#0; INC P2; DEC P2; MOV A,P2; SJMP $');
    const { chip } = board.drive(2, 0xfe).run(20);
    expect([chip.latch(2), chip.sfr[reg.ACC]]).toEqual([0x7f, 0x7e]);
  });

  test('the board hears each change as its instruction ends, and which pins are read', () => {
    const reads = [];
    const readPort = (port, mask) => {
      if (mask) reads.push([port, mask]);
      return 0xff;
    };
    const source = 'CLR P1.0; SETB P1.0; SETB P1.0; MOV P0,#5; JB P3.1,on; on: MOV A,P1; SJMP $';
    expect(bareChip(source, {}, { readPort }).run(20).writes).toEqual([
      { port: 1, latch: 0xfe, cycle: 1, at: 0 },
      { port: 1, latch: 0xff, cycle: 2, at: 2 },
      { port: 0, latch: 5, cycle: 5, at: 6 },
    ]);
    expect(reads).toEqual([
      [3, 0x02],
      [1, 0xff],
    ]);
  });
});

describe('interrupts', () => {
  /** Each handler logs its number as it starts, and that plus 10 as it ends. */
  function logged(main, bodies = {}) {
    const log = (value) => `MOV @R0,#${value}; INC R0`;
    const sources = [0, 1, 2, 3, 4, 5];
    const clears = { 4: 'CLR TI', 5: 'CLR TF2' };
    const board = bareChip(`LJMP main
      ${sources.map((n) => `${3 + 8 * n}: LJMP handler${n}`).join('\n')}
      ${sources.map((n) => `handler${n}: ${log(n)}; ${clears[n] ?? ''}; ${bodies[n] ?? ''}; NOP; NOP; ${log(n + 10)}; RETI`).join('\n')}
      main: MOV R0,#0x40; ${main}; SJMP $`);
    return { ...board, log: () => [...board.chip.ram.subarray(0x40, board.chip.ram[0])] };
  }
  const ALL_ASK = 'MOV TCON,#0xAF; SETB TI; SETB TF2';

  test('come in polling order, one at a time', () => {
    const board = logged(`${ALL_ASK}; MOV IE,#0xBF`);
    board.run(300);
    expect(board.log()).toEqual([0, 10, 1, 11, 2, 12, 3, 13, 4, 14, 5, 15]);
  });

  test('high priority goes first', () => {
    const board = logged(`${ALL_ASK}; MOV IP,#0x28; MOV IE,#0xAB`);
    board.run(300);
    expect(board.log()).toEqual([3, 13, 5, 15, 0, 10, 1, 11]);
  });

  test.each([
    [0x08, [1, 3, 13, 11]],
    [0x00, [1, 11, 3, 13]],
    [0x0a, [1, 11, 3, 13]],
  ])('only high breaks in on low: IP is %i', (priorities, log) => {
    const board = logged(`MOV IP,#${priorities}; MOV IE,#0x8A; SETB TF0`, { 1: 'SETB TF1' });
    board.run(300);
    expect(board.log()).toEqual(log);
  });

  test('need EA', () => {
    const board = logged(`${ALL_ASK}; MOV IE,#0x3F`);
    board.run(300);
    expect(board.log()).toEqual([]);
  });

  test('an edge asks once, and a level for as long as it lasts', () => {
    const board = logged('SETB IT0; MOV IE,#0x85');
    board.run(20).drive(3, 0xfb).run(200).drive(3, 0xff);
    expect(board.log()).toEqual([0, 10]);
    board.pulse(3, 0x08, 40);
    expect(board.log()).toEqual([0, 10, 2, 12, 2, 12, 2, 12]);
  });

  test('one instruction runs after a write to IE, and one after each RETI', () => {
    const board = bareChip(`LJMP main; 3: MOV P1,A; RETI
      main: CLR P3.2; NOP; MOV IE,#0x81; INC A; INC A; INC A; SJMP $`).run(50);
    expect(board.writes.slice(1).map(({ latch }) => latch)).toEqual([1, 2, 3]);
  });

  test('a handler starts three cycles after its flag at the soonest', () => {
    const board = bareChip(`LJMP main; 0x0B: CLR P1.0; SJMP $
      main: MOV IE,#0x82; MOV TMOD,#2; MOV TL0,#0xFC; SETB TR0; ${'NOP;'.repeat(20)}`).run(40);
    const overflow = 9 + 4;
    expect(board.writes[0].cycle).toBe(overflow + 3 + 1);
  });

  test('idle runs no instructions, and a year of it takes no time', () => {
    const { chip } = bareChip('SETB TR0; ORL PCON,#1').run(365 * 86_400e6);
    expect([chip.sleep, chip.instructions, chip.cycles]).toEqual(['idle', 2, 365 * 86_400e6]);
  });

  test('power-down stops the timers until an external interrupt', () => {
    const board = bareChip(`LJMP main; 3: RETI
      main: SETB IT0; MOV IE,#0x83; SETB TR0; ORL PCON,#2; CLR P1.0; SJMP $`).run(100_000);
    expect([board.chip.sleep, board.chip.sfr[reg.TL0], board.writes]).toEqual([
      'power-down',
      2,
      [],
    ]);
    expect(board.pulse(3, 0x04).writes).toHaveLength(1);
  });
});

describe('memory', () => {
  const STORE = 'MOV P0,#0x12; MOV A,#7; MOVX @DPTR,A; CLR A; MOVX A,@DPTR; SJMP $';

  test.each([
    ['generic', 0xffff, 7, 0x12],
    ['stc89c52rc', 0xff, 7, 0x12],
    ['stc89c52rc', 0x100, 0xff, 0xff],
    ['stc89c58rd+', 0x3ff, 7, 0x12],
    ['8052', 0, 0xff, 0xff],
  ])('xdata on %s at %i', (model, address, a, p0) => {
    const { chip, problems } = bareChip(`MOV DPTR,#${address}; ${STORE}`, { model }).run(20);
    expect([chip.sfr[reg.ACC], chip.latch(0)]).toEqual([a, p0]);
    expect(problems).toMatchObject(a === 7 ? [] : [{ kind: 'no-xram', address: 8 }]);
  });

  test('a device takes its addresses ahead of RAM', () => {
    const written = [];
    const device = { readExternal: () => 42, writeExternal: (...both) => written.push(both) > 0 };
    const { chip } = bareChip(`MOV DPTR,#0x8000; ${STORE}`, {}, device).run(20);
    expect([written, chip.sfr[reg.ACC], chip.xram.outside[0x8000]]).toEqual([[[0x8000, 7]], 42, 0]);
  });

  test('RAM inside the chip is paged without P2, and AUXR can hide it', () => {
    const source = 'MOV P2,#1; MOV A,#7; MOVX @R0,A; MOV AUXR,#2; INC A; MOVX @R0,A; SJMP $';
    const { xram } = bareChip(source, { model: 'stc89c52rc', externalRam: 512 }).run(20).chip;
    expect([xram.inside[0], xram.outside[0x100]]).toEqual([7, 8]);
  });

  test('MOVC wraps round the top of program memory', () => {
    const { chip } = bareChip('MOV DPTR,#0xFFF0; MOV A,#0x12; MOVC A,@A+DPTR; SJMP $').run(20);
    expect(chip.sfr[reg.ACC]).toBe(0xf0);
  });

  test('AUXR1 chooses between two data pointers', () => {
    const source = 'MOV DPTR,#1; INC AUXR1; MOV DPTR,#2; INC AUXR1; SJMP $';
    const pointer = (model) => bareChip(source, { model }).run(20).chip.sfr[reg.DPL];
    expect([pointer('at89s52'), pointer('8052')]).toEqual([1, 2]);
  });

  test('an 8051 has no upper RAM, and clearing it is no mistake', () => {
    const source = 'MOV R0,#0x80; MOV @R0,#0; MOV A,@R0; SJMP $';
    const { chip, problems } = bareChip(source, { model: '8051' }).run(20);
    expect([chip.sfr[reg.ACC], problems]).toEqual([0xff, []]);
  });
});

describe('mistakes are reported once', () => {
  const messages = (source, options) =>
    bareChip(source, options)
      .run(200_000)
      .problems.map(({ message }) => message);

  test.each([
    ['NOP; LCALL $', "The stack overflowed the chip's 256 bytes of RAM when LCALL 0x0001 pushed."],
    ['MOV A,#0x20; PUSH ACC; PUSH ACC; RET', 'RET returned to 0x2020, where the ROM is empty.'],
    ['NOP; LJMP 0x900', 'LJMP 0x0900 went to 0x0900, where the ROM is empty.'],
    ['NOP; CLR P1.0', 'The program ran on past CLR P1.0 into empty ROM at 0x0003.'],
    ['0x100: SJMP $', 'There is no code at 0x0000, where the chip starts.'],
    [
      'LJMP main; 0x30: RETI; main: MOV IE,#0x88; SETB TR1; SJMP $',
      'The timer 1 interrupt went to 0x001B, where the ROM is empty.',
    ],
    ['NOP; DB 0xA5; SJMP 0', 'The byte 0xA5 was run, but it is no 8051 instruction.'],
  ])('%s', (source, message) => {
    expect(messages(source)).toEqual([message]);
  });

  test('the stack may fill its last byte, and an interrupt can overflow it', () => {
    const source = (sp) =>
      `LJMP main; 3: SJMP $; main: MOV SP,#${sp}; MOV IE,#0x81; CLR P3.2; SJMP $`;
    expect(messages(source(0x7d), { model: '8051' })).toEqual([]);
    expect(messages(source(0x7e), { model: '8051' })[0]).toMatch(/128 bytes.* INT0 interrupt/);
    expect(messages(source(0x7e))).toEqual([]);
  });

  test('MOV R7,A is code, and a long run of it is padding', () => {
    expect(messages('MOV R7,A; MOV R7,A; SJMP $')).toEqual([]);
    expect(messages(`NOP; ${'MOV R7,A;'.repeat(50)} SJMP $`)).toHaveLength(1);
  });
});

test('slicing and restoring change nothing, whatever firmware does to the peripherals', {
  tags: ['slow'],
}, () => {
  const registers = [...reg.SFR_NAMES.values()].filter((name) => name !== 'SP');
  const register = fc.constantFrom(...registers, 'IE', 'TCON', 'T2CON', 'SCON');
  const value = fc.oneof(fc.noBias(fc.nat(255)), fc.constant(0xff));
  const line = fc.oneof(
    fc
      .tuple(register, value)
      .map(([name, byte]) => `MOV ${name},#${name === 'PCON' ? byte & 0xfd : byte}`),
    register.map((name) => `ADD A,${name}`),
    value.map((byte) => `MOV 0x30,#${byte}; DJNZ 0x30,$`),
    fc.constantFrom('MUL AB', 'CPL P3.2', 'CPL P3.4', 'CPL P1.0', 'CPL P1.1'),
  );
  const END = 20_000;
  const cycle = fc.noBias(fc.nat(END));
  const handlers = [0, 1, 2, 3, 4, 5].map(
    (n) => `${3 + 8 * n}: INC ${0x31 + n}; CLR RI; CLR TF2; RETI`,
  );
  const property = fc.property(
    fc.array(line, { minLength: 30, maxLength: 80 }),
    fc.record({ model: fc.constantFrom(...Object.keys(MODELS)), externalRam: fc.constant(0) }),
    fc.array(fc.tuple(cycle, fc.constantFrom(1, 3), value), { maxLength: 20 }),
    cycle,
    (lines, options, changes, middle) => {
      const source = `LJMP main; ${handlers.join(';')}; main: MOV SP,#0x40; ${lines.join(';')}; LJMP main`;
      const rom = new Rom(assemble(source));
      const play = (board, from, to, stride) => {
        const due = changes.filter(([at]) => at >= from && at < to).sort(([a], [b]) => a - b);
        for (const [at, port, levels] of [...due, [to]]) {
          while (board.chip.cycles < at) board.chip.run(Math.min(at, board.chip.cycles + stride));
          if (port) board.drive(port, levels);
        }
        return board;
      };
      const [whole, stepped, restored] = [0, 1, 2].map(() => bareChip(rom, options));
      for (const { chip } of [whole, stepped]) chip.receive(Buffer.from('typed'));
      play(whole, 0, END, END);
      play(stepped, 0, middle, 1);
      for (const port of [1, 3]) restored.drive(port, stepped.outside[port]);
      restoreState(restored.chip, saveState(stepped.chip));
      play(stepped, middle, END, 1);
      play(restored, middle, END, 77);
      const seen = ({ chip, writes, sent }) => [saveState(chip), writes, sent];
      expect(isDeepStrictEqual(seen(stepped), seen(whole))).toBe(true);
      expect(saveState(restored.chip)).toEqual(saveState(whole.chip));
    },
  );
  fc.assert(property, { seed: 51, numRuns: 60, endOnFailure: true });
});
