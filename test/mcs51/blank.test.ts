import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import {
  commands,
  data,
  dotsOf,
  hexOf,
  I2C,
  KS0108_DOTS,
  ks0108Picture,
  load,
  PINS,
  POLLS,
  parallel,
  ST7920_START,
  selects,
  text,
} from './firmware.ts';

async function run(main, { driver = parallel(), set = {}, ms = 1000 } = {}) {
  return play(await load(hexOf(main, driver)), { set }).wait(ms).machine;
}

/** There is just one warning, with a code address and a remedy. */
function expectWarning(machine, words) {
  expect(machine.diagnostics).toEqual([
    {
      severity: 'warning',
      address: expect.any(Number),
      message: expect.stringContaining(words),
      remedy: expect.any(String),
    },
  ]);
  const [{ address, message }] = machine.diagnostics;
  expect(message).toContain(
    `code address 0x${address.toString(16).toUpperCase().padStart(4, '0')}`,
  );
}

const { left, both, neither } = selects();
const SECOND = 'MOV R2,#8\nouter: MOV R3,#250\ninner: DJNZ R4,$; DJNZ R3,inner; DJNZ R2,outer';

test('a display that is never switched on still shows its picture', async () => {
  const machine = await run(ks0108Picture(selects(), [0xc0]));
  expect(dotsOf(machine)).toEqual(KS0108_DOTS);
  expectWarning(machine, 'never switches the display on');
});

test('so do an ST7920 and an SSD1306', async () => {
  const lcd = await run(`${commands(0x30, 0x01, 0x06, 0x80)}; ${text('A')}`);
  const oled = await run(`${commands(0x8d, 0x14, 0xb0, 0, 0x10)}; ${data(1)}`, { driver: I2C });
  for (const machine of [lcd, oled]) {
    expect(dotsOf(machine)).not.toEqual([]);
    expectWarning(machine, 'never switches the display on');
  }
});

test('a half that is left off is named', async () => {
  const machine = await run(`${left}; ${commands(0x3f)}; ${ks0108Picture(selects(), [0xc0])}`);
  expectWarning(machine, 'never switches its right half on');
});

test('a display that is switched off stays off', async () => {
  const machine = await run(ks0108Picture(selects(), [0x3e, 0xc0]));
  expect(dotsOf(machine)).toEqual([]);
  expectWarning(machine, 'never switches the display on');
});

test('drawing first and switching on afterwards is correct, and so is switching off later', async () => {
  const main = [ks0108Picture(selects(), [0x3e]), both, commands(0x3f), SECOND, commands(0x3e)];
  expect((await run(main.join('\n'), { ms: 3000 })).diagnostics).toEqual([]);
});

test('a command with no chip selected reaches both', async () => {
  const machine = await run(`${neither}; ${commands(0x3f)}; ${ks0108Picture(selects(), [0xc0])}`);
  expect(dotsOf(machine)).toEqual(KS0108_DOTS);
  expectWarning(machine, 'no chip selected: CS1 (P2.3) and CS2 (P2.4) are both low');
});

test('selects that are never raised', async () => {
  const machine = await run(`${neither}; ${commands(0x3f, 0xb8, 0x40)}; ${data(1, 2, 3)}`);
  expectWarning(machine, 'no chip selected');
});

test('reset held', async () => {
  const machine = await run(`CLR P2.2; ${ks0108Picture()}`, { set: { rst: 'P2.2' } });
  expect(dotsOf(machine)).toEqual(KS0108_DOTS);
  expectWarning(machine, 'RST (P2.2) holds the display in reset');
});

test('a reset after start-up switches the display off again', async () => {
  const main = [both, commands(0x3f), 'CLR P2.2; SETB P2.2', ks0108Picture(selects(), [0xc0])];
  expectWarning(await run(main.join('\n'), { set: { rst: 'P2.2' } }), 'never switches');
});

test('busy read too late, with the address of the read', async () => {
  const driver = parallel(PINS, POLLS.late)
    .replace('blamed:', 'LJMP 0x800\n0x800:')
    .replace(',poll', ',$');
  const machine = await run(ks0108Picture(), { driver });
  expect(dotsOf(machine)).toEqual(KS0108_DOTS);
  expectWarning(machine, 'At code address 0x0800: The busy flag is read too late');
});

test('busy read from the wrong port', async () => {
  const driver = parallel({ ...PINS, bus: 'P1' }, POLLS.wrongPort);
  const machine = await run(ks0108Picture(), { driver });
  expect(dotsOf(machine)).toEqual(KS0108_DOTS);
  expectWarning(machine, 'read from P0');
});

test('commands for the other controller', async () => {
  const textLcd = `${ST7920_START}; ${commands(0x80)}; ${data(0)}`;
  expectWarning(await run(textLcd, { set: { display: 'ks0108' } }), 'Command 0x30');
  const machine = await run(ks0108Picture(), { set: { display: 'st7920' } });
  expect(machine.diagnostics[0].remedy).toContain('display=ks0108');
});

test('an ST7920 whose PSB chooses the other interface', async () => {
  const main = `CLR P3.2; ${ST7920_START}; ${text('A')}`;
  expectWarning(await run(main, { set: { psb: 'P3.2' } }), 'PSB (P3.2) is low');
});

test('wiring that lets nothing through is pointed out', async () => {
  const machine = await run(ks0108Picture(), { set: { e: 'P3.0' }, ms: 5100 });
  expect(machine.diagnostics.at(-1).message).toContain('Nothing has been drawn after 5 seconds');
});

test('what the chip reports is passed on', async () => {
  const machine = await run(`${ks0108Picture()}; LJMP 0x0f00`);
  expect(machine.status).toBe('running');
  expect(machine.diagnostics[0].message).toContain('ROM is empty');
});
