import type { Rom } from '../cpu/rom.ts';
import { type CodeScan, scanCode } from './code-scan.ts';
import type { Candidate } from './lcd/candidate.ts';
import { allReadings, bestReading, CERTAIN, isModelled } from './lcd/search.ts';
import { startsTft } from './lcd/tft.ts';
import { findLedActivity, type LedActivity } from './leds/activity.ts';
import { type Font, fontsIn } from './leds/fonts.ts';
import { latest, PinRecorder, type Trace } from './pin-recorder.ts';
import { type Traffic, watchTraffic } from './small-parts/traffic.ts';

/** What firmware was seen to do on a bare chip. */
export interface Activity {
  readonly trace: Trace;
  /** The LCDs that the trace shows, two at most. */
  readonly lcds: readonly Candidate[];
  /** It drives a colour TFT, which is not modelled. */
  readonly hasTft: boolean;
  readonly scan: CodeScan;
  /** The firmware takes too long to draw for a chip of 12 clocks a cycle, so it is a faster one. */
  readonly isSlow: boolean;
  /** The pins that moved. */
  readonly driven: number;
  /** The LEDs that the trace shows, where it shows no LCD. */
  readonly leds: LedActivity | undefined;
  /** The tables of seven-segment numerals in the code. */
  readonly fonts: readonly Font[];
  readonly traffic: Traffic;
}

const SLOW_CYCLES = 4_000_000;
/** Cycles and events. The later runs are for firmware that is slow to draw. */
const RUNS = [
  [600_000, 15_000],
  [2_500_000, 40_000],
  [SLOW_CYCLES, 70_000],
  [12_000_000, 100_000],
] as const;

/** LEDs are scanned all the time, so the end of a trace shows as much as the whole of it. */
const LED_EVENTS = 32_000;

export function watchActivity(rom: Rom): Activity {
  const recorder = new PinRecorder(rom);
  let candidate: Candidate | undefined;
  let isSlow = false;
  let leds: LedActivity | undefined;
  let fonts: Font[] | undefined;
  const currentScan = scanner(rom, recorder);
  for (const [cycles, events] of RUNS) {
    const blankFor = recorder.cycles;
    recorder.run(cycles, events);
    // SDCC builds a table in RAM with code, a byte at a time.
    fonts ??= [rom.bytes, recorder.ram].flatMap(fontsIn);
    candidate = bestReading(recorder);
    leds = candidate
      ? undefined
      : findLedActivity(latest(recorder, LED_EVENTS), currentScan(), fonts, -1);
    // A scan that skips dark lines, or a digit that may be the first of several, is watched longer.
    const isAny = leds?.matrix ?? leds?.digits;
    if (leds?.max7219 || leds?.matrix?.isFirm || (isAny && cycles > RUNS[0][0])) break;
    // A KS0108's selects show only once both halves have been drawn on.
    const needed = candidate?.controller === 'ks0108' && cycles === RUNS[0][0] ? 1024 : 1;
    const drawn = candidate?.transfers().filter(({ isData, byte }) => isData && byte !== 0) ?? [];
    isSlow = drawn.length > 0 && blankFor >= SLOW_CYCLES;
    // The start-up of a serial display shows all that there is to know.
    if (drawn.length >= needed || candidate?.lines.scl !== undefined) break;
    const isPortless = recorder.levels.length === 1 && recorder.external.length === 0;
    if (isPortless && !candidate && currentScan().outputs === 0) break;
  }
  const driven = recorder.levels.reduce((mask, levels) => mask | ~levels, 0);
  const readings = candidate ? allReadings(recorder, candidate) : [];
  // A TFT's long start-up can pass for a character LCD's.
  const hasTftCode = startsTft(rom);
  const lcds = readings.filter(
    (each) => isModelled(each) && (!hasTftCode || each.score >= CERTAIN),
  );
  const hasTft = !readings.every(isModelled) || (hasTftCode && lcds.length === 0);
  const scan = currentScan();
  return {
    trace: recorder,
    lcds,
    hasTft,
    leds,
    fonts: fonts ?? [],
    scan,
    traffic: watchTraffic(rom, recorder, scan),
    isSlow,
    driven,
  };
}

/** Scans the code again only once the firmware has run some that the last scan did not reach. */
function scanner(rom: Rom, recorder: PinRecorder): () => CodeScan {
  let scan: CodeScan | undefined;
  return () => {
    const sites = [...recorder.sites];
    if (!scan || sites.some((site) => !scan?.reached.has(site))) scan = scanCode(rom, sites);
    return scan;
  };
}
