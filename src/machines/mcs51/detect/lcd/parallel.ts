import { NibblePairs, NO_BYTE } from '../../../../devices/displays/st7920-framing.ts';
import { bitOf, maskOf, NONE, parseLines, pinsOf, portMask, valueOn } from '../../board/pins.ts';
import type { Trace } from '../pin-recorder.ts';
import { type Candidate, share, varying } from './candidate.ts';
import { type DisplayWrite, ENOUGH_COMMANDS, RECOGNISED, recognise } from './signatures.ts';

/**
 * What happened round each fall of a pin that may be E. An 8080 bus is the same upside down: WR is
 * E inverted, and RD is RW inverted. So it is looked for in the inverse of the trace.
 */
interface Strobes {
  readonly e: number;
  /** The levels just before each fall. */
  readonly levels: number[];
  /** How many of the falls came with a change of other pins. */
  crowded: number;
  /** The share of the trace in which it was high. */
  duty: number;
  /** Reads made while it was high or had just fallen. */
  readonly polls: { readonly pins: number; readonly levels: number }[];
}

const onEachPort = (...runs: string[]): number[][] =>
  runs.flatMap((run) => [0, 1, 2, 3].map((port) => parseLines(`P${port}.${run}`)));

export const WHOLE_PORTS = onEachPort('0-7');
/** Four data lines, or a port wired back to front. */
export const ODD_BUSES = onEachPort('4-7', '0-3', '2-5', '7-0');

const MIN_STROBES = 3;
/** A candidate is scored on this many strobes at most. */
const SAMPLE = 6000;

/** Tries each pin of `clocks` as the strobe and each other as RS, with each of these data buses. */
export function* parallelCandidates(
  trace: Trace,
  clocks: number,
  buses: number[][],
  bus: 'parallel' | '8080',
): Iterable<Candidate> {
  const inverse = bus === '8080' ? -1 : 0;
  for (const strobes of strobesIn(trace, clocks, inverse)) {
    const { e, levels } = strobes;
    const moving = varying(levels);
    for (const data of buses) {
      const mask = maskOf(data);
      if (mask & bitOf(e) || pinsOf(mask & moving).length < data.length / 2) continue;
      const { readLines, pollsPort0 } = readLinesFor(strobes, mask);
      for (const rw of [...readLines, NONE]) {
        // RS may never have been high, and then any pin that stayed low will do for now.
        const others = ~mask & ~maskOf([e, rw]);
        const lines = pinsOf(moving & others);
        for (const rs of lines.length > 0 ? lines : pinsOf(~(levels[0] ^ inverse) & others)) {
          const sample = decode(levels, data, rs, rw, inverse, true);
          const { controller, score } = recognise(sample, bus);
          if (score < RECOGNISED) continue;
          yield {
            controller,
            // Between candidates that are equally valid, take the one that explains the most.
            score: score + (rw === NONE ? 0 : 1) + explained(strobes, sample, rs, rw),
            bus,
            lines: inverse
              ? { wr: e, rs, rd: rw, cs1: selectFor(levels, others & ~bitOf(rs), trace) }
              : { e, rs, rw },
            data,
            pollsPort0: pollsPort0 && rw !== NONE,
            transfers: () => decode(levels, data, rs, rw, inverse, false),
          };
        }
      }
    }
  }
}

function strobesIn(trace: Trace, clocks: number, inverse: number): Strobes[] {
  const { reads } = trace;
  const levels = trace.levels.map((each) => each ^ inverse);
  const all = Array.from(
    { length: 32 },
    (_, e): Strobes => ({ e, levels: [], crowded: 0, duty: 0, polls: [] }),
  );
  /** The pins that have risen and not yet fallen. */
  let raised = 0;
  for (let i = 1; i < levels.length; i++) {
    const fell = levels[i - 1] & ~levels[i] & clocks;
    for (const e of pinsOf(fell)) {
      all[e].levels.push(levels[i - 1]);
      if ((levels[i - 1] ^ levels[i]) !== bitOf(e)) all[e].crowded++;
    }
    raised = (raised | (levels[i] & ~levels[i - 1])) & levels[i];
    if (reads[i] === 0) continue;
    const poll = { pins: reads[i], levels: levels[i] };
    // WR does not move while the data is read.
    for (const e of pinsOf((raised | fell | inverse) & clocks))
      if (all[e].polls.length < SAMPLE) all[e].polls.push(poll);
  }
  // A strobe moves by itself, unlike a line of a data bus.
  const strobes = all.filter(
    ({ levels, crowded }) => levels.length - crowded >= Math.max(MIN_STROBES, levels.length / 3),
  );
  for (const each of strobes) each.duty = share(levels, (all) => all & bitOf(each.e));
  return strobes;
}

/** An 8080 bus's CS is active at every strobe, and moves about as often. `strobes` are inverted. */
function selectFor(strobes: readonly number[], pins: number, { levels }: Trace): number {
  const active = strobes.reduce((mask, each) => mask & each, pins);
  const falls = (pin: number): number =>
    levels.filter((each, i) => i > 0 && levels[i - 1] & ~each & bitOf(pin)).length;
  return pinsOf(active).find((pin) => falls(pin) >= strobes.length / 2) ?? NONE;
}

/** RW is a pin that is high whenever the data is read, and low for a good part of the strobes. */
function readLinesFor(
  { e, levels, polls }: Strobes,
  data: number,
): { readLines: number[]; pollsPort0: boolean } {
  const ofData = polls.filter(({ pins }) => pins & data);
  const ofPort0 = polls.filter(({ pins }) => pins & portMask(0));
  const pollsPort0 = ofData.length === 0 && ofPort0.length > Math.min(levels.length, SAMPLE) / 4;
  const relevant = (pollsPort0 ? ofPort0 : ofData).slice(0, 200);
  const everLow = levels.reduce((mask, each) => mask | ~each, 0);
  const readLines = pinsOf(everLow & ~data & ~bitOf(e)).filter(
    (pin) => share(relevant, (poll) => poll.levels & bitOf(pin)) > 0.9,
  );
  return { readLines, pollsPort0 };
}

/**
 * About 1 at most: for more bytes and strobes, for RS being low while the status is read, and for
 * the strobe being a short pulse, which tells the two buses apart.
 */
function explained(
  { levels: strobes, polls, duty }: Strobes,
  sample: DisplayWrite[],
  rs: number,
  rw: number,
): number {
  const statusReads = share(polls, ({ levels }) => levels & bitOf(rw) && !(levels & bitOf(rs)));
  return Math.log2(sample.length) / 50 + Math.log2(strobes.length) / 30 + (statusReads - duty) / 4;
}

function decode(
  strobes: readonly number[],
  data: readonly number[],
  rs: number,
  rw: number,
  inverse: number,
  isSample: boolean,
): DisplayWrite[] {
  const transfers: DisplayWrite[] = [];
  const nibbles = new NibblePairs();
  const [rsBit, rwBit] = [bitOf(rs), bitOf(rw)];
  let commands = 0;
  for (let at = 0; at < strobes.length; at++) {
    if (isSample && (at === SAMPLE || commands === ENOUGH_COMMANDS)) break;
    const levels = strobes[at] ^ inverse;
    let byte = valueOn(data, levels);
    // The first fall may be only the port leaving its reset state.
    if (at === 0 && byte === (1 << data.length) - 1) continue;
    if (data.length === 4) byte = nibbles.strobe(levels & (rsBit | rwBit), byte);
    if (byte === NO_BYTE || strobes[at] & rwBit) continue;
    const isData = (levels & rsBit) !== 0;
    if (!isData) commands++;
    transfers.push({ isData, byte, levels, address: 0 });
  }
  return transfers;
}
