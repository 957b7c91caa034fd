/**
 * A panel may start by lighting each row in turn, for longer than a trace lasts. Its shift registers
 * are then loaded over and over with every dot lit, and the code shows the pins of its row number.
 */
import { maskOf, pinsOf, range } from '../../board/pins.ts';
import { chipOf, outputLine } from '../../parts/leds/lines.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import type { FoundGrid } from './activity.ts';
import type { ScanContext } from './data-lines.ts';
import { movingLines } from './scans.ts';

const ADDRESS_PINS = 4;
const MIN_LOADS = 100;

/** `bitWritten` has the pins that bit instructions write. */
export function findLampTest(
  { waveform, chips, inputs }: ScanContext,
  bitWritten: number,
): FoundGrid | undefined {
  const [, chain] = chips;
  if (chips.length !== 2 || chain?.kind !== '74HC595' || chain.chips < 2) return undefined;
  const { groups, starts } = waveform;
  const outputs = groups.filter(({ line }) => chipOf(line) > 0);
  const lit = [0, 0xff].find((byte) =>
    outputs.every(({ tally }) => tally.mean((value) => value === byte) > 0.99),
  );
  const port = groups.find(({ line }) => line >> 3 === chain.pins.clock[0] >> 3);
  if (lit === undefined || !port || starts.length < MIN_LOADS) return undefined;

  // An enable pin goes high for a moment at each load, and a row number stays for many loads.
  const changes = (bit: number): number =>
    port.values.filter((value, i) => i > 0 && ((value ^ port.values[i - 1]) >> bit) & 1).length;
  const busy = pinsOf(movingLines(port)).filter((bit) => changes(bit) >= MIN_LOADS);
  const oe = busy.map((bit) => port.line + bit);
  const address = pinsOf(bitWritten & (port.free << port.line) & ~inputs & ~maskOf(oe));
  const isRun = address.length === ADDRESS_PINS && address[3] - address[0] === 3;
  if (!isRun || oe.length > 1) return undefined;

  const decoder: LogicChip = { kind: '74HC154', pins: { address, oe }, chips: 1 };
  return {
    chips: [...chips, decoder],
    grid: {
      rows: range(0, 15).map((row) => ({ line: outputLine(2, row), activeHigh: false })),
      columns: range(8 * chain.chips - 1, 0).map((output) => ({
        line: outputLine(1, output),
        activeHigh: lit === 0xff,
      })),
    },
    evidence: 'it starts by lighting whole rows',
  };
}
