/** Tells a MAX7219 from a plain shift register, by the words that start it. */
import type { Detections } from '../../../../core/settings.ts';
import { DECODE_MODE, SCAN_LIMIT, SWITCH_ON } from '../../../../devices/leds/max7219.ts';
import { bitOf, range } from '../../board/pins.ts';
import { chipPinsText } from '../../parts/leds/chip-text.ts';
import { type LedKind, MAX_MODULES } from '../../parts/leds/wiring.ts';
import { share } from '../lcd/candidate.ts';
import type { Trace } from '../pin-recorder.ts';
import { legibility, tellingNumerals } from './fonts.ts';
import { WeightTally } from './tally.ts';
import type { ShiftBus } from './word-bus.ts';

const MAX_FONT = { bits: [...range(6, 0), 7], activeHigh: true };

export interface FoundMax7219 {
  readonly shows: LedKind;
  readonly settings: Detections;
}

export function findMax7219(trace: Trace, bus: ShiftBus): FoundMax7219 | undefined {
  if (bus.bits % 16 !== 0 || bus.latches.length === 0) return undefined;
  const loads = bus.latches.map((load) => loadsOn(trace, bus, load));
  const startsOne = (words: number[]): boolean =>
    words.includes((SWITCH_ON << 8) | 1) &&
    words.some((word) => word >> 8 === SCAN_LIMIT && (word & 0xff) < 8) &&
    share(words, (word) => word < 0x1000) > 0.9;
  if (!loads.every((each) => startsOne(each.flat()))) return undefined;

  const chips = Math.max(
    ...loads
      .flat()
      .slice(0, 500)
      .map(({ length }) => length),
  );
  const modules = chips * loads.length;
  if (modules > MAX_MODULES) return undefined;
  const words = loads.flat(2);
  const rows = WeightTally.of(
    words.filter((word) => word >> 8 >= 1 && word >> 8 <= 8).map((word) => word & 0xff),
  );
  const isDecoded = (words.findLast((word) => word >> 8 === DECODE_MODE) ?? 0) % 256 !== 0;
  const isDigits =
    isDecoded || (legibility(MAX_FONT, rows) > 0.8 && tellingNumerals(MAX_FONT, rows) > 1);
  const pins = { data: bus.data.slice(0, 1), clock: [bus.clock], load: bus.latches };
  const across = chips > 1 ? chips : modules === 4 ? 2 : modules;
  const settings = {
    max7219: { value: chipPinsText({ pins, chips }), evidence: 'from the words that start it' },
    max7219_across: { value: across, evidence: 'a guess, from how the modules are chained' },
  };
  return { shows: isDigits ? 'digits' : 'matrix', settings };
}

/** The words that came before each rise of a LOAD pin, since the last rise of any. */
function loadsOn({ levels }: Trace, { clock, data, latches }: ShiftBus, load: number): number[][] {
  const loads: number[][] = [];
  let bits: number[] = [];
  for (let i = 1; i < levels.length; i++) {
    const rose = levels[i] & ~levels[i - 1];
    if (rose & bitOf(clock)) bits.push((levels[i] >> data[0]) & 1);
    if (!latches.some((pin) => rose & bitOf(pin))) continue;
    const digits =
      bits
        .slice(bits.length % 16)
        .join('')
        .match(/.{16}/g) ?? [];
    if (rose & bitOf(load)) loads.push(digits.map((word) => Number.parseInt(word, 2)));
    bits = [];
  }
  return loads;
}
