import { describe, expect, test } from 'vitest';
import { loadAssembly } from '../../src/machines/mcs51/assembled-program.ts';
import { play } from '../support/play.ts';
import {
  commands,
  data,
  dotsOf,
  folderWith,
  HD44780_START,
  hexOf,
  I2C,
  load,
  PCD8544_START,
  parallel,
  SERIAL,
  SPI,
  SSD1306_START,
  ST7565_START,
  ST7920_START,
  selects,
  T6963C_BUS,
  text,
  wiring,
  withWord,
} from './firmware.ts';

async function run(main, driver = parallel(), ms = 600, set = {}) {
  return play(await load(hexOf(main, driver)), { set }).wait(ms).machine;
}
const messages = async (...args) => (await run(...args)).diagnostics.map(({ message }) => message);
const only = (words) => [expect.stringContaining(words)];
const PAGE = `${commands(0xb0, 0, 0x10)}; ${data(1, 2)}`;
const BANK = `${commands(0x40, 0x80)}; ${data(1, 2)}`;
const SECOND = 'MOV R2,#8\nouter: MOV R3,#250\ninner: DJNZ R4,$; DJNZ R3,inner; DJNZ R2,outer';
const zeros = (count, label) => `MOV R1,#${count}\n${label}: ${data(0)}; DJNZ R1,${label}`;

describe('start-up', { tags: ['slow'] }, () => {
  const T6963C_TEXT = `${withWord(0x40, 0)}; ${withWord(0x42, 0x1000)}; ${commands(0x80, 0x94)}`;
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['charge pump', I2C, commands(0xae, 0xa1, 0xc8, 0x81, 0x8d, 0xa6, 0xaf), commands(0x8d, 0x14), PAGE],
    ['Vop', SPI, commands(0x21, 0x06, 0x13, 0x20, 0x0c), commands(0x21, 0xc0, 0x20), BANK],
    ['power circuits', SPI, commands(0xe2, 0xa2, 0xa0, 0xc8, 0x81, 0x2f, 0xaf), commands(0x2f), PAGE],
    ['two lines', parallel(), commands(0x30, 0x0c, 0x06, 0x01), commands(0x38), `${commands(0xc0)}; ${text('Hi')}`],
    ['text area', T6963C_BUS, T6963C_TEXT, withWord(0x41, 30), `${withWord(0x24, 0)}; ${data(33)}; ${commands(0xc0)}`],
  ])('a missing step is named: %s', async (words, driver, start, step, picture) => {
    const set = words === 'two lines' ? { display: 'hd44780' } : {};
    expect(await messages(`${start}; ${picture}`, driver, 600, set)).toEqual(only(words));
    expect(await messages(`${start}; ${step}; ${picture}`, driver, 600, set)).toEqual([]);
  });

  test('an SH1106 needs no charge pump', async () => {
    expect(await messages(`${commands(0xae, 0xa1, 0xad, 0x8b, 0xaf)}; ${PAGE}`, I2C)).toEqual([]);
  });

  test.each([
    ['a command', parallel(), `${HD44780_START}; ${commands(0x08, 0xc0)}; ${text('A')}`],
    ['standby', parallel(), `${ST7920_START}; ${text('A')}; ${commands(0x34, 0x01)}`],
    ['power-down', SPI, `${PCD8544_START}; ${BANK}; ${commands(0x24)}`],
  ])('a display is switched off again by %s', async (_, driver, main) => {
    const machine = await run(main, driver);
    expect(dotsOf(machine)).toEqual([]);
    expect(machine.diagnostics).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('switches the display off again') },
    ]);
  });

  test('a picture that has been seen may be switched off, which is only noted', async () => {
    const main = `${ST7920_START}; ${text('A')}; ${SECOND}; ${commands(0x08)}`;
    expect((await run(main, parallel(), 4500)).diagnostics).toMatchObject([{ severity: 'info' }]);
  });

  test.each([
    ['0x3C', '0x78'],
    ['0x3D', '0x7A'],
    ['0xF0', '0x78'],
  ])('I2C address %s should be %s', async (sent, needed) => {
    const driver = I2C.replace('#0x78', `#${sent}`);
    const machine = await run(`${SSD1306_START}; ${PAGE}`, driver, 6000);
    expect(dotsOf(machine)).toEqual([]);
    expect(machine.diagnostics.map(({ message }) => message)).toEqual(
      only(`${sent} is on the wire, where the SSD1306 needs ${needed}`),
    );
  });

  test('selects that are never moved', async () => {
    const picture = `${commands(0x3f, 0xc0, 0xb8, 0x40)}; ${data(1, 2, 3, 4, 5, 6)}`;
    expect(await messages(picture, parallel(), 2020)).toContainEqual(only('are left idle')[0]);
    const apart = await messages(`${selects().left}; ${picture}`, parallel(), 2020);
    expect(apart.join()).not.toContain('idle');
  });

  test('a write with no chip selected does not hide that the halves are alike', async () => {
    const { neither, both } = selects();
    const main = `${neither}; ${commands(0x3f)}; ${both}; ${commands(0xc0, 0xb8, 0x40)}; ${data(1, 2, 3, 4, 5, 6)}`;
    const set = { cs1: 'P2.3', cs2: 'P2.4', select_level: 'high' };
    const said = await messages(main, parallel(), 2020, set);
    expect(said.join()).toMatch(/no chip selected.*the same picture/);
  });
});

describe('memory that is never cleared', { tags: ['slow'] }, () => {
  test.each([
    ['SSD1306', I2C, `${SSD1306_START}; ${PAGE}`],
    ['ST7565', SPI, `${ST7565_START}; ${PAGE}`],
    ['PCD8544', SPI, `${PCD8544_START}; ${BANK}`],
    ['ST7920', parallel(), `${ST7920_START}; ${text('A')}; ${commands(0x36)}`],
  ])('%s', async (_, driver, main) => {
    expect(await messages(main, driver, 3500)).toEqual(only('would show noise'));
  });

  test('clearing after the display is on is soon enough', async () => {
    const main = `${PCD8544_START}; ${BANK}; ${SECOND}; ${zeros(251, 'top')}; ${zeros(251, 'rest')}`;
    expect(await messages(main, SPI, 5000)).toEqual([]);
  });
});

describe('text', { tags: ['slow'] }, () => {
  const say = (start, bytes) =>
    messages(
      `${start}; ${commands(0x80)}; ${data(...bytes)}; ${commands(start === ST7920_START ? 0x90 : 0xc0)}`,
    );
  const gb2312 = (digits) => Buffer.from(digits, 'hex');
  test.each([
    ['is UTF-8', ST7920_START, Buffer.from('得分:1')],
    ['is UTF-8', HD44780_START, Buffer.from('25°C')],
    ['lost half', ST7920_START, gb2312('b7d6cabcc7c2bc')],
    ['lost half', ST7920_START, gb2312('b7d6ca3a31')],
    ['odd column', ST7920_START, gb2312('31b7d6cafd')],
  ])('%s', async (words, start, bytes) => {
    expect(await say(start, bytes)).toEqual(only(words));
  });

  test('that the font has is fine', async () => {
    expect(await say(ST7920_START, gb2312('3132b7d6cafde4afc0c0c3bb3a'))).toEqual([]);
    expect(await say(HD44780_START, [0x32, 0xdf, 0x43, 0xff])).toEqual([]);
  });
});

test("a serial ST7920's busy flag may be polled, even between a row and its word", async () => {
  const poll = `
    MOV B,A; SETB P1.1; MOV A,#0xfc; LCALL shift; MOV R7,#16
    poll: SETB P1.5; CLR P1.5; MOV C,P3.4; DJNZ R7,poll`;
  const main = `${ST7920_START}; ${commands(0x36, 0x82, 0x81)}; ${data(0x80, 0)}`;
  const machine = await run(main, SERIAL.replace('MOV B,A; SETB P1.1', poll.trim()));
  expect(dotsOf(machine)).toEqual(['16,2']);
});

describe('in assembly', () => {
  const DRIVER = `
    SJMP $
put: SETB P2.6
    SJMP send
command: CLR P2.6
send: CLR P2.5
    MOV P0,A
    PUSH ACC
    ACALL pulse
    POP ACC
    RET
pulse: SETB P2.7
    CLR P2.7
    RET`;
  const send = (routine, ...bytes) =>
    bytes.flatMap((byte) => [`MOV A,#${byte}`, `ACALL ${routine}`]);
  async function places(lines) {
    const program = await loadAssembly(folderWith({ 'a.asm': lines.join('\n') + DRIVER }), 'a.asm');
    const machine = program.start(wiring(program), 1);
    machine.run(500_000);
    expect(machine.diagnostics.map(({ message }) => message).join()).not.toContain('code address');
    return machine.diagnostics.flatMap(({ file, line }) =>
      line ? [`${file}: ${lines[line - 2]}`] : [],
    );
  }

  test('a warning has the line that sends the command, not the line of the strobe', async () => {
    const main = ['CLR P2.7', 'ACALL init', ...send('put', 65), 'SJMP $'];
    const init = ['init:', ...send('command', 0x38, 0x0c, 0x06, 0x01, 0x08, 0xc0), 'RET'];
    expect(await places([...main, ...init])).toEqual(['a.asm: MOV A,#8']);
  });

  test("the chip's warnings have lines too", async () => {
    expect(await places(['MOV SCON,#40H', 'MOV A,#7', 'MOV SBUF,A'])).toEqual(['a.asm: MOV A,#7']);
  });
});
