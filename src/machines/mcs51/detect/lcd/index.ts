/**
 * This folder finds an LCD in a recording of the pins. `search.ts` scores each possible wiring, by
 * how much the bytes that it would carry look like a controller's commands. This file turns the
 * best into settings.
 */
import type { Detected, Detections } from '../../../../core/settings.ts';
import { lineName, linesName, maskOf, NONE, pinsOf } from '../../board/pins.ts';
import { hex } from '../../cpu/sfr.ts';
import { controllerNamed } from '../../parts/lcd/controllers/index.ts';
import type { LineRole } from '../../parts/lcd/wiring.ts';
import type { CodeScan } from '../code-scan.ts';
import type { DetectorInput } from '../parts.ts';
import type { SourceHints } from '../source.ts';
import type { Candidate } from './candidate.ts';
import { measureLcd } from './measure.ts';
import { findLeft, findLevel, findSelects, type Pair, statesInCode } from './selects.ts';
import { best, type DisplayWrite } from './signatures.ts';

const SEEN = 'from port activity';
const NO_PULL_UPS = { value: false, evidence: 'the firmware waits for P0 to read 0' };

/** The settings of the board's first or second LCD, under their plain names. */
export function findLcd(evidence: DetectorInput, index: number): Detections {
  const { activity, named } = evidence;
  const candidate = activity.lcds.at(index);
  if (!candidate) return index === 0 ? fromNames(named) : {};
  // The source's names are those beside the first one's strobe.
  const found = describe(candidate, activity.scan, index === 0 ? named.roles : new Map());
  const pullUps = evidence.wiring.pullUps && !candidate.pollsPort0;
  return {
    ...found,
    ...measureLcd(found, { ...evidence, wiring: { ...evidence.wiring, pullUps } }),
    ...(index === 0 && candidate.pollsPort0 && { pullups: NO_PULL_UPS }),
  };
}

/** What the firmware did decides, since its source may be stale. The source fills the gaps. */
function describe(candidate: Candidate, scan: CodeScan, roles: SourceHints['roles']): Detections {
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
    const name = roles.get(role);
    if (name && !(taken() & maskOf(name.pins))) note(role, name.pins[0], name.evidence);
  };

  const transfers = candidate.transfers();
  const type = controllerNamed(controller);
  const commands = transfers
    .filter(({ isData }) => isData === (type?.invertsRs === true))
    .slice(0, 4);
  const first = commands.map(({ byte }) => hex(byte, 2)).join(', ');
  found.display = { value: controller, evidence: `from its commands: ${first}…` };
  found.bus = { value: bus, evidence: SEEN };
  if (data) found.data = { value: linesName(data), evidence: SEEN };
  if (address !== undefined)
    found.address = { value: hex(address, 4), evidence: 'from its MOVX writes' };
  for (const [role, line] of Object.entries(lines)) note(role as LineRole, line, SEEN);
  if (type?.settings.includes('rst')) noteNamed('rst');
  if (controller === 'st7920') noteNamed('psb');
  if (bus === 'parallel' && !found.rw) noteNamed('rw');
  if (bus === 'parallel' && !found.rw) {
    note('rw', idleReadLine(transfers, lines, ~taken(), scan), 'held low, and set beside RS or E');
  }
  if (controller !== 'ks0108') return found;

  const free = candidate.spare?.length ? candidate.spare : pinsOf(~taken());
  const seen = findSelects(transfers, free, lines.e ?? NONE, scan.pinWrites);
  return { ...found, ...describeSelects(transfers, seen, free, roles) };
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
  roles: SourceHints['roles'],
): Detections {
  const [cs1, cs2] = [roles.get('cs1'), roles.get('cs2')];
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
