import { bitOf, NONE, pinsOf } from '../../board/pins.ts';
import { type I2cContext, I2cLink, I2cModuleLink } from '../../parts/lcd/links/i2c.ts';
import {
  type LcdByte,
  type LcdPort,
  type Link,
  recordingPort,
} from '../../parts/lcd/links/link.ts';
import { Pcf8574Link } from '../../parts/lcd/links/pcf8574.ts';
import { SerialLink, type SerialPins, SpiLink } from '../../parts/lcd/links/serial.ts';
import type { Trace } from '../pin-recorder.ts';
import { type Candidate, share } from './candidate.ts';
import { best, type ControllerMatch, RECOGNISED, recognise } from './signatures.ts';

type SerialBus = 'serial' | 'spi' | 'i2c' | 'pcf8574';

/** How many changes of the pins are decoded, counted from the clock's first edge. */
const WINDOW = 5000;
/** A command and two more frames: each a header, and nibbles that are padded with zeros. */
const FRAMES = /^.{0,64}1{5}000(....0000){2}(.?1{5}0.0((....0000){2})+){2}/;
const MAX_BYTES = 64;
const MIN_CLOCK_EDGES = 48;
const SERIAL_LINKS: Record<
  SerialBus,
  new (
    port: LcdPort,
    lines: SerialPins,
    context: I2cContext,
  ) => Link
> = { serial: SerialLink, spi: SpiLink, i2c: I2cLink, pcf8574: Pcf8574Link };

/** Tries each busy pin of `clocks` as the clock and each other as the data, with the real links. */
export function* serialCandidates(trace: Trace, clocks: number): Iterable<Candidate> {
  const total = edgeCounts(trace.levels);
  for (const scl of pinsOf(clocks).filter((pin) => total[pin] >= MIN_CLOCK_EDGES)) {
    const levels = windowFor(trace.levels, scl);
    // A clock rises by itself, unlike a line of a port that is written whole.
    const alone = levels.filter((each, i) => i > 0 && (each ^ levels[i - 1]) === bitOf(scl));
    const edges = edgeCounts(levels);
    if (alone.length < edges[scl] / 3) continue;
    const clocked = levels.filter((each, i) => i > 0 && each & ~levels[i - 1] & bitOf(scl));
    const others = pinsOf(~bitOf(scl)).filter((pin) => edges[pin] > 0 && edges[pin] <= edges[scl]);
    const slow = others.filter((pin) => edges[pin] <= edges[scl] / 6);
    /** A select moves between bytes, and is at one level whenever the clock rises. */
    const selectFor = (high: boolean, ...taken: number[]): number => {
      const steady = slow
        .filter((pin) => edges[pin] >= 4 && !taken.includes(pin))
        .filter((pin) => share(clocked, (each) => ((each & bitOf(pin)) !== 0) === high) > 0.97);
      return best(steady.map((pin) => ({ pin, score: edges[pin] })))?.pin ?? NONE;
    };

    for (const sda of others.filter((pin) => edges[pin] >= 6)) {
      const wirings = [
        ['i2c', NONE, NONE] as const,
        ['pcf8574', NONE, NONE] as const,
        ['serial', selectFor(true, sda), NONE] as const,
        ...slow.flatMap((rs) =>
          rs === sda ? [] : [['spi', selectFor(false, sda, rs), rs] as const],
        ),
      ];
      for (const [bus, cs1, rs] of wirings) {
        const lines = { scl, sda, cs1, rs };
        const bytes = decode(bus, lines, levels);
        const transfers = bytes.map((each) => ({ ...each, levels: 0, address: 0 }));
        const match = recognise(bytes, bus === 'spi' || bus === 'pcf8574' ? bus : undefined);
        const found = { ...match, bus, lines, transfers: () => transfers };
        // The address is the SSD1306's own, and only the ST7920 has these frames.
        if (bus === 'i2c' && /ssd1306|st7565/.test(found.controller) && found.score > 0) {
          yield { ...found, controller: 'ssd1306', score: found.score + RECOGNISED };
        } else if (bus === 'serial' && isSt7920(found, clocked, sda)) {
          yield { ...found, controller: 'st7920', score: found.score + 2 * RECOGNISED };
        } else if (bus === 'spi' || bus === 'pcf8574') {
          // CS, taken for D/C, makes a valid start-up too, but one that no data follows.
          yield { ...found, score: found.score + Number(bytes.some(({ isData }) => isData)) / 2 };
        }
      }
    }
  }
}

/** Firmware that gets a module's I2C address wrong still shows which module it means. */
function decode(
  bus: SerialBus,
  lines: SerialPins,
  levels: readonly number[],
  forgives = false,
): LcdByte[] {
  const bytes: LcdByte[] = [];
  let isMisaddressed = false;
  const misaddressed = (): void => {
    isMisaddressed = true;
  };
  const link = new SERIAL_LINKS[bus](recordingPort(bytes), lines, { misaddressed });
  if (forgives && link instanceof I2cModuleLink) link.forgive();
  for (let i = 1; i < levels.length && bytes.length < MAX_BYTES; i++) {
    link.change(levels[i - 1], levels[i]);
  }
  return bytes.length === 0 && isMisaddressed && !forgives
    ? decode(bus, lines, levels, true)
    : bytes;
}

function isSt7920(
  { controller, score }: ControllerMatch,
  clocked: readonly number[],
  sda: number,
): boolean {
  if (score > 1.5 * RECOGNISED && /st7920|hd44780/.test(controller)) return true;
  return FRAMES.test(
    clocked
      .slice(0, 200)
      .map((levels) => (levels >> sda) & 1)
      .join(''),
  );
}

function edgeCounts(levels: readonly number[]): number[] {
  const counts = new Array<number>(32).fill(0);
  for (let i = 1; i < levels.length; i++) {
    for (const pin of pinsOf(levels[i] ^ levels[i - 1])) counts[pin]++;
  }
  return counts;
}

/** The stretch in which a clock first ticks, leaving out long spells of other traffic. */
function windowFor(levels: readonly number[], clock: number): number[] {
  const NEAR = 12;
  const window = [levels[0]];
  let taken = 0;
  for (let i = 1; i < levels.length && window.length < WINDOW; i++) {
    if (!((levels[i] ^ levels[i - 1]) & bitOf(clock))) continue;
    window.push(...levels.slice(Math.max(taken + 1, i - NEAR), i + 1));
    taken = i;
  }
  return window;
}
