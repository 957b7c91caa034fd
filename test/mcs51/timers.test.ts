import { describe, expect, test } from 'vitest';
import * as reg from '../../src/machines/mcs51/cpu/sfr.ts';
import { bareChip } from './bare-chip.ts';

const word = ({ chip }, high, low) => (chip.sfr[high] << 8) | chip.sfr[low];
const count0 = (board) => word(board, reg.TH0, reg.TL0);
const count2 = (board) => word(board, reg.TH2, reg.TL2);
const flag = ({ chip }, address, mask) => (chip.sfr[address] & mask) !== 0;

/** Toggles P1.7 on each interrupt. It idles in between, so the delay to the handler is steady. */
function ticking(vector, setUp, { handler = '', ...options } = {}) {
  const source = `LJMP main; ${vector}: CPL P1.7; ${handler}; RETI
    0x40: ; main: ${setUp}; rest: ORL PCON,#1; SJMP rest`;
  return bareChip(source, options);
}

describe('timers 0 and 1', () => {
  test('count each cycle from the end of SETB TR0 to the end of CLR TR0', () => {
    const board = bareChip('MOV TMOD,#1; SETB TR0; NOP; MUL AB; CLR TR0; SJMP $').run(50);
    expect(count0(board)).toBe(6);
  });

  test.each([
    ['timer 0, 13 bits', 0x0b, 'MOV TMOD,#0x00; MOV IE,#0x82; SETB TR0', 8192],
    ['timer 0, 16 bits', 0x0b, 'MOV TMOD,#0x01; MOV IE,#0x82; SETB TR0', 65536],
    ['timer 0, reloading', 0x0b, 'MOV TMOD,#0x02; MOV TH0,#156; MOV IE,#0x82; SETB TR0', 100],
    ['timer 1, 13 bits', 0x1b, 'MOV TMOD,#0x00; MOV IE,#0x88; SETB TR1', 8192],
    ['timer 1, 16 bits', 0x1b, 'MOV TMOD,#0x10; MOV IE,#0x88; SETB TR1', 65536],
    ['timer 1, reloading', 0x1b, 'MOV TMOD,#0x20; MOV TH1,#6; MOV IE,#0x88; SETB TR1', 250],
    ['TL0 alone', 0x0b, 'MOV TMOD,#0x03; MOV IE,#0x82; SETB TR0', 256],
    ['TH0 alone, as timer 1', 0x1b, 'MOV TMOD,#0x23; MOV TH1,#250; MOV IE,#0x88; SETB TR1', 256],
  ])('%s', (_, vector, setUp, period) => {
    const board = ticking(vector, setUp).run(period * 4 + 500);
    expect(board.periods().slice(0, 3)).toEqual([period, period, period]);
  });

  test('mode 0 keeps five bits in TL0', () => {
    const board = bareChip('MOV TL0,#0xFE; SETB TR0; MUL AB; CLR TR0; SJMP $').run(50);
    expect(count0(board)).toBe(0x01e3);
  });

  test('timer 1 stops in mode 3, and runs with no flag while timer 0 is split', () => {
    expect(bareChip('MOV TMOD,#0x30; SETB TR1; SJMP $').run(99).chip.sfr[reg.TL1]).toBe(0);
    const board = bareChip('MOV TMOD,#0x13; SJMP $').run(70_002);
    expect(word(board, reg.TH1, reg.TL1)).toBe(70_000 - 65_536);
    expect(board.chip.sfr[reg.TCON]).toBe(0);
  });

  test('firmware can poll the flag', () => {
    const board = bareChip('MOV TMOD,#1; MOV TH0,#0xFF; SETB TR0; JNB TF0,$; CLR P1.0; SJMP $');
    expect(board.run(1000).writes.map(({ cycle }) => cycle)).toEqual([5 + 256 + 1]);
  });

  test('the gate measures how long INT0 is high', () => {
    const board = bareChip('MOV TMOD,#0x09; SETB TR0; SJMP $').drive(3, 0xfb).run(101);
    expect(count0(board)).toBe(0);
    expect(count0(board.drive(3, 0xff).run(1234).drive(3, 0xfb).run(500))).toBe(1234);
  });

  test('as counters they count falls of T0 and T1, whoever makes them', () => {
    const board = bareChip('MOV TMOD,#0x55; MOV TCON,#0x50; CLR P3.5; SETB P3.5; SJMP $').run(20);
    board.pulse(3, 0x10).pulse(3, 0x10).pulse(3, 0x30);
    expect([board.chip.sfr[reg.TL0], board.chip.sfr[reg.TL1]]).toEqual([3, 2]);
  });

  test.each([
    [{ clocksPerCycle: 6 }, '', 2_000_000, 200],
    [{ clocksPerCycle: 1 }, '', 12_000_000, 2400],
    [{ model: 'stc12c5a60s2' }, '', 6_000_000, 1200],
    [{ model: 'stc12c5a60s2' }, 'MOV AUXR,#0x80', 6_000_000, 100],
    [{ crystal: 11_059_200 }, 'MOV AUXR,#0x80', 921_600, 200],
  ])('200 counts with %o %s', (options, extra, cyclesPerSecond, period) => {
    const setUp = `${extra}; MOV TMOD,#2; MOV TH0,#56; MOV IE,#0x82; SETB TR0`;
    const board = ticking(0x0b, setUp, options).run(20_000);
    expect([board.chip.cyclesPerSecond, board.periods()[1]]).toEqual([cyclesPerSecond, period]);
  });

  test('mode 0 of an STC15 reloads 16 bits', () => {
    const setUp = 'MOV TH0,#0xFC; MOV TL0,#0x18; MOV IE,#0x82; SETB TR0';
    const board = ticking(0x0b, setUp, { model: 'stc15f2k60s2' }).run(19_000);
    expect(board.periods()).toEqual([6000, 6000]);
  });
});

describe('timer 2', () => {
  const RELOAD = 'MOV RCAP2H,#0xFC; MOV RCAP2L,#0x18; MOV TH2,#0xFF';

  test('reloads, and leaves its flag for the handler to clear', () => {
    const setUp = `${RELOAD}; MOV IE,#0xA0; SETB TR2`;
    expect(ticking(0x2b, setUp, { handler: 'CLR TF2' }).run(2500).periods()).toEqual([1000, 1000]);
    expect(ticking(0x2b, setUp).run(2500).writes.length).toBeGreaterThan(100);
  });

  test('an 8051 has none', () => {
    expect(count2(bareChip('SETB TR2; SJMP $', { model: '8051' }).run(100))).toBe(0);
  });

  test('captures on a fall of T2EX, and runs on', () => {
    const board = bareChip('MOV T2CON,#0x0D; SJMP $').run(502).pulse(1, 0x02);
    expect([word(board, reg.RCAP2H, reg.RCAP2L), count2(board)]).toEqual([500, 508]);
    expect(flag(board, reg.T2CON, reg.EXF2)).toBe(true);
    expect(count2(board.run(65_536))).toBe(508);
    expect(flag(board, reg.T2CON, reg.TF2)).toBe(true);
  });

  test('reloads on a fall of T2EX, if that is enabled', () => {
    const after = (control) =>
      count2(bareChip(`${RELOAD}; MOV T2CON,#${control}; SJMP $`).run(20).pulse(1, 0x02));
    expect([after(0x0c), after(0x04)]).toEqual([0xfc18 + 8, 0xff00 + 20]);
  });

  test('counts falls of T2', () => {
    expect(count2(bareChip('MOV T2CON,#6; SJMP $').run(10).pulse(1, 1).pulse(1, 1))).toBe(2);
  });

  test('counts down to RCAP2 while T2EX is low', () => {
    const board = bareChip(`${RELOAD}; MOV T2MOD,#1; MOV T2CON,#4; SJMP $`).drive(1, 0xfd);
    expect(count2(board.run(10 + 0xff00 - 0xfc18))).toBe(0xfc18);
    expect(board.chip.sfr[reg.T2CON]).toBe(reg.TR2);
    expect(count2(board.run(2))).toBe(0xfffe);
    expect(board.chip.sfr[reg.T2CON]).toBe(reg.TR2 | reg.TF2 | reg.EXF2);
    expect(count2(board.drive(1, 0xff).run(2))).toBe(0xfc18);
    expect(board.chip.sfr[reg.T2CON]).toBe(reg.TR2 | reg.TF2);
  });

  test('puts out a clock on P1.0, with no flag', () => {
    const board = bareChip(`MOV RCAP2H,#0xFD; MOV RCAP2L,#0xA8; MOV TH2,#0xFF; MOV T2MOD,#2
      SETB TR2; ORL PCON,#1`).run(400);
    expect(board.periods()).toEqual([100, 100, 100]);
    expect(board.writes.map(({ latch }) => latch)).toEqual([0xfe, 0xff, 0xfe, 0xff]);
    expect(flag(board, reg.T2CON, reg.TF2)).toBe(false);
  });
});

describe('the UART', () => {
  const TIMER_1 = 'MOV TMOD,#0x20; MOV TH1,#0xFD; MOV TL1,#0xFD; SETB TR1';
  const TIMER_2 = 'MOV RCAP2H,#0xFF; MOV RCAP2L,#0xDC; MOV TH2,#0xFF; MOV T2CON,#0x34';
  const SEND = 'MOV A,#65; next: MOV SBUF,A; JNB TI,$; CLR TI; INC A; SJMP next';
  const text = ({ sent }) => String.fromCharCode(...sent.map(({ byte }) => byte));

  test.each([
    ['mode 1 from timer 1', `${TIMER_1}; MOV SCON,#0x40`, 960],
    ['mode 1 with SMOD', `${TIMER_1}; MOV SCON,#0x40; ORL PCON,#0x80`, 480],
    ['mode 1 from timer 2', `${TIMER_2}; MOV SCON,#0x40`, 960],
    ['mode 3', `${TIMER_1}; MOV SCON,#0xC0`, 1056],
    ['mode 2', 'MOV SCON,#0x80', 64],
  ])('%s', (_, setUp, frame) => {
    const board = bareChip(`${setUp}; ${SEND}`, { crystal: 11_059_200 }).run(frame * 30);
    expect(text(board).slice(0, 5)).toBe('ABCDE');
    expect((board.sent[22].cycle - board.sent[2].cycle) / 20).toBeCloseTo(frame, 0);
    expect(board.problems).toEqual([]);
  });

  test('mode 0 sets TI in ten cycles, and is no console', () => {
    const board = bareChip('MOV SBUF,#65; JNB TI,$; CLR P1.0; SJMP $').run(50);
    expect([board.writes[0].cycle, board.sent]).toEqual([13, []]);
  });

  test('with no baud rate it warns, and still prints', () => {
    const board = bareChip(`MOV SCON,#0x40; ${SEND}`).run(2500);
    expect(text(board)).toBe('ABC');
    expect(board.problems).toMatchObject([{ kind: 'no-baud-rate', address: 5 }]);
  });

  test('an interrupt handler echoes what was typed before it was ready, and loses none', () => {
    const board = bareChip(`LJMP main
      0x23: CLR TI; JBC RI,echo; RETI; echo: MOV SBUF,SBUF; RETI
      main: ${TIMER_1}; MOV SCON,#0x50; MOV IE,#0x90; rest: ORL PCON,#1; SJMP rest`);
    board.chip.receive(Buffer.from('hello'));
    expect(text(board.run(2500))).toBe('he');
    expect(text(board.run(9000))).toBe('hello');
  });
});
