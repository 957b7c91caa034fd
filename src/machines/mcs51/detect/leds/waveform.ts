import { maskOf } from '../../board/pins.ts';
import { outputLine } from '../../parts/leds/lines.ts';
import { Logic } from '../../parts/leds/logic.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import type { Trace } from '../pin-recorder.ts';
import { WeightTally } from './tally.ts';

/** Eight lines: a port, or the outputs of one chip. */
export interface Group {
  /** Its first line. */
  readonly line: number;
  /** A bit for each of its lines that may be an LED's. */
  readonly free: number;
  /** Its value in each state of the waveform. */
  readonly values: Uint8Array;
  /** The weight of each value. */
  readonly tally: WeightTally<number>;
}

/** The levels of all lines through a trace, as a list of states. */
export interface Waveform {
  readonly groups: readonly Group[];
  readonly starts: readonly number[];
  /** How long each state lasted, up to a limit, so that a pause does not outweigh a scan. */
  readonly weights: readonly number[];
}

const LONGEST_WEIGHT = 5000;
/** These are many scans' worth, and more would only take longer. */
const MAX_STATES = 8000;

/** Replays a trace through these chips, where U1 is at index 1. */
export function waveformOf(
  { levels, times, cycles }: Trace,
  chips: readonly (LogicChip | undefined)[],
  free: number,
): Waveform {
  const logic = new Logic(chips);
  const pins = free & ~maskOf(chips.flatMap((chip) => Object.values(chip?.pins ?? {}).flat()));
  const ports = new Uint8Array(4);
  const sources = [ports, ...logic.devices.map(({ outputs }) => outputs)].flatMap((bytes, chip) =>
    Array.from(bytes, (_, at) => ({
      bytes,
      at,
      line: outputLine(chip, 8 * at),
      free: chip === 0 ? (pins >> (8 * at)) & 0xff : 0xff,
      values: new Uint8Array(levels.length),
    })),
  );
  const starts: number[] = [];
  for (let i = 1; i < levels.length; i++) {
    const moved = logic.change(levels[i - 1], levels[i]);
    if (!moved && !((levels[i] ^ levels[i - 1]) & pins)) continue;
    for (let port = 0; port < 4; port++) ports[port] = levels[i] >> (8 * port);
    for (const { bytes, at, free, values } of sources) values[starts.length] = bytes[at] & free;
    starts.push(times[i]);
  }
  const skipped = starts.splice(0, Math.max(0, starts.length - MAX_STATES)).length;
  const weights = starts.map((start, i) =>
    Math.min(LONGEST_WEIGHT, (starts[i + 1] ?? cycles) - start),
  );
  const groups = sources.map(({ line, free, values: all }) => {
    const values = all.subarray(skipped, skipped + starts.length);
    const tally = new WeightTally<number>();
    const totals = new Float64Array(256);
    for (let i = 0; i < weights.length; i++) totals[values[i]] += weights[i];
    for (let value = 0; value < 256; value++)
      if (totals[value] > 0) tally.add(value, totals[value]);
    return { line, free, values, tally };
  });
  return { groups: groups.filter(({ free }) => free !== 0), starts, weights };
}
