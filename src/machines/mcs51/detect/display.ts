import type { Detected, Detections } from '../../../core/settings.ts';
import { lineName, linesName, maskOf, NONE, pinsOf } from '../board/pins.ts';
import { BUSES, type LineRole } from '../board/wiring.ts';
import type { Rom } from '../cpu/rom.ts';
import { hex } from '../cpu/sfr.ts';
import type { Candidate } from './candidate.ts';
import { type CodeScan, scanCode } from './code-scan.ts';
import { mappedCandidates } from './mapped.ts';
import { ODD_BUSES, parallelCandidates, WHOLE_PORTS } from './parallel.ts';
import { PinRecorder, type Trace } from './pin-recorder.ts';
import { findLeft, findLevel, findSelects, type Pair, statesInCode } from './selects.ts';
import { serialCandidates } from './serial.ts';
import { best, type DisplayWrite, RECOGNISED } from './signatures.ts';
import type { SourceHints } from './source.ts';

/** What firmware was seen to do on a bare chip. */
export interface Activity {
  readonly candidate: Candidate | undefined;
  readonly scan: CodeScan;
  /** The firmware takes too long to draw for a chip of 12 clocks a cycle, so it is a faster one. */
  readonly isSlow: boolean;
  /** The pins that moved. */
  readonly driven: number;
}

const SLOW_CYCLES = 4_000_000;
/** Cycles and events. The later runs are for firmware that is slow to draw. */
const RUNS = [
  [600_000, 15_000],
  [2_500_000, 40_000],
  [SLOW_CYCLES, 70_000],
  [12_000_000, 100_000],
] as const;
/** A score that leaves no need to try other buses or to run longer. */
const CERTAIN = 5;
const SEEN = 'from port activity';

export function watchActivity(rom: Rom): Activity {
  const recorder = new PinRecorder(rom);
  let candidate: Candidate | undefined;
  let isSlow = false;
  for (const [cycles, events] of RUNS) {
    const blankFor = recorder.cycles;
    recorder.run(cycles, events);
    candidate = bestReading(recorder);
    // A KS0108's selects show only once both halves have been drawn on.
    const needed = candidate?.controller === 'ks0108' && cycles === RUNS[0][0] ? 1024 : 1;
    const drawn = candidate?.transfers().filter(({ isData, byte }) => isData && byte !== 0) ?? [];
    isSlow = drawn.length > 0 && blankFor >= SLOW_CYCLES;
    // The start-up of a serial display shows all that there is to know.
    if (drawn.length >= needed || candidate?.lines.scl !== undefined) break;
    const isPortless = recorder.levels.length === 1 && recorder.external.length === 0;
    if (isPortless && !candidate && scanCode(rom, []).outputs === 0) break;
  }
  const driven = recorder.levels.reduce((mask, levels) => mask | ~levels, 0);
  return { candidate, scan: scanCode(rom, recorder.sites), isSlow, driven };
}

function bestReading(trace: Trace): Candidate | undefined {
  const found: Candidate[] = [];
  for (const candidates of [
    parallelCandidates(trace, WHOLE_PORTS),
    mappedCandidates(trace),
    serialCandidates(trace),
    parallelCandidates(trace, ODD_BUSES),
  ]) {
    found.push(...[...candidates].filter(isPossible));
    if (found.some((each) => each.score >= CERTAIN && isModelled(each))) break;
  }
  // A board may have a character LCD as well.
  return best(found.filter((each) => isModelled(each) && each.score >= 2 * CERTAIN)) ?? best(found);
}

/** A candidate needs a higher score on a bus that has more ways to match by chance. */
function isPossible({ controller, bus, data, score }: Candidate): boolean {
  const isTextLcd = /st7920|HD44780/.test(controller);
  if (data?.length === 4 && !isTextLcd) return false;
  const isOddBus = data !== undefined && ODD_BUSES.some((pins) => pins === data);
  const isCommon = isTextLcd || controller === 'ks0108' || bus === 'i2c';
  if (isOddBus && !isCommon) return false;
  return score >= (isCommon && !isOddBus ? RECOGNISED : CERTAIN);
}

export function isModelled({ controller, bus }: Candidate): boolean {
  const buses: Readonly<Record<string, readonly string[] | undefined>> = BUSES;
  return buses[controller]?.includes(bus) ?? false;
}

/** What the firmware did decides, since its source may be stale. The source fills the gaps. */
export function findDisplay({ candidate, scan }: Activity, named: SourceHints): Detections {
  if (!candidate) return fromNames(named);
  const { controller, bus, data, address } = candidate;
  const found: Record<string, Detected> = {};
  const lines = { ...candidate.lines };
  const taken = (): number => maskOf([...(data ?? []), ...Object.values(lines)]);
  const note = (role: LineRole, line: number | undefined, evidence: string): void => {
    if (line === undefined || line === NONE) return;
    lines[role] = line;
    found[role] = { value: lineName(line), evidence };
  };
  const noteNamed = (role: LineRole): void => {
    const name = named.roles.get(role);
    if (name && !(taken() & maskOf(name.pins))) note(role, name.pins[0], name.evidence);
  };

  const transfers = candidate.transfers();
  const commands = transfers.filter(({ isData }) => !isData).slice(0, 4);
  const first = commands.map(({ byte }) => hex(byte, 2)).join(', ');
  found.display = isModelled(candidate)
    ? { value: controller, evidence: `from its commands: ${first}…` }
    : { value: 'none', evidence: `its commands are for ${controller}` };
  found.bus = { value: bus, evidence: SEEN };
  if (data) found.data = { value: linesName(data), evidence: SEEN };
  if (address !== undefined)
    found.address = { value: hex(address, 4), evidence: 'from its MOVX writes' };
  for (const [role, line] of Object.entries(lines)) note(role as LineRole, line, SEEN);
  if (candidate.pollsPort0) {
    found.pullups = { value: false, evidence: 'the firmware waits for P0 to read 0' };
  }
  noteNamed('rst');
  if (controller === 'st7920') noteNamed('psb');
  if (bus === 'parallel' && !found.rw) noteNamed('rw');
  if (bus === 'parallel' && !found.rw) {
    note('rw', idleReadLine(transfers, lines, ~taken(), scan), 'held low, and set beside RS or E');
  }
  if (controller !== 'ks0108') return found;

  const free = candidate.spare?.length ? candidate.spare : pinsOf(~taken());
  const seen = findSelects(transfers, free, lines.e ?? NONE, scan.pinWrites);
  return { ...found, ...describeSelects(transfers, seen, free, named) };
}

/** Firmware that has not read yet may do so later, so RW is worth finding even while it is low. */
function idleReadLine(
  transfers: readonly DisplayWrite[],
  { rs = NONE, e = NONE }: Candidate['lines'],
  free: number,
  { pinWrites }: CodeScan,
): number | undefined {
  const low = transfers.reduce((mask, { levels }) => mask & ~levels, free);
  const top = best(
    pinsOf(low).map((pin) => ({
      pin,
      score: 2 * statesInCode([pin, rs], pinWrites).size + statesInCode([pin, e], pinWrites).size,
    })),
  );
  return top && top.score > 0 ? top.pin : undefined;
}

function describeSelects(
  transfers: readonly DisplayWrite[],
  seen: Pair | undefined,
  free: readonly number[],
  named: SourceHints,
): Detections {
  const [cs1, cs2] = [named.roles.get('cs1'), named.roles.get('cs2')];
  const names = cs1 && cs2 && ([cs1.pins[0], cs2.pins[0]] as const);
  const isNamed =
    names?.every((pin) => free.includes(pin)) && (!seen || seen.some((pin) => names.includes(pin)));
  const pair = names && isNamed ? names : seen;
  if (!pair) return {};

  const level = findLevel(transfers, pair);
  const { firstIsHigh, isSure } = findLeft(transfers, pair);
  const isReversed = firstIsHigh === (level === 'low');
  const evidence = isSure
    ? 'from drawing that runs over the middle'
    : 'the left half is selected first';
  const found: Record<string, Detected> = {};
  if (level !== 'unknown')
    found.select_level = { value: level, evidence: 'from writes to both halves' };
  if (cs1 && cs2 && isNamed) {
    found.cs1 = { value: lineName(pair[0]), evidence: cs1.evidence };
    found.cs2 = { value: lineName(pair[1]), evidence: cs2.evidence };
    if (isReversed) found.swap = { value: true, evidence };
  } else {
    const [left, right] = isReversed ? pair.toReversed() : pair;
    found.cs1 = { value: lineName(left), evidence };
    found.cs2 = { value: lineName(right), evidence: SEEN };
  }
  return found;
}

/** For firmware that sent nothing that could be recognised, which is when help is needed most. */
function fromNames({ roles }: SourceHints): Detections {
  const has = (...names: string[]): boolean => names.every((name) => roles.has(name));
  const display = has('cs1', 'cs2') ? 'ks0108' : has('psb') ? 'st7920' : undefined;
  if (!display || !has('data', 'rs', 'e')) return {};
  const found: Record<string, Detected> = {
    display: { value: display, evidence: 'from the names of its pins' },
  };
  for (const role of ['data', 'rs', 'rw', 'e', 'cs1', 'cs2', 'rst', 'psb']) {
    const name = roles.get(role);
    if (name) found[role] = { value: linesName(name.pins), evidence: name.evidence };
  }
  return found;
}
