import { maskOf } from '../../board/pins.ts';
import { controllerNamed } from '../../parts/lcd/controllers/index.ts';
import type { Trace } from '../pin-recorder.ts';
import { type Candidate, strobeOf } from './candidate.ts';
import { mappedCandidates } from './mapped.ts';
import { ODD_BUSES, parallelCandidates, WHOLE_PORTS } from './parallel.ts';
import { serialCandidates } from './serial.ts';
import { best, RECOGNISED } from './signatures.ts';

/** A score that chance seldom reaches, and one that leaves no need to look further. */
const LIKELY = 5;
export const CERTAIN = 7;
/** External addresses below this mostly hold variables. */
const LOW_RAM = 0x1000;

/** The LCD that explains a trace best, with its strobe on none of the pins of a `first` one. */
export function bestReading(trace: Trace, first?: Candidate): Candidate | undefined {
  const clocks = ~maskOf([...(first?.data ?? []), ...Object.values(first?.lines ?? {})]);
  const found: Candidate[] = [];
  for (const group of [
    [
      parallelCandidates(trace, clocks, WHOLE_PORTS, 'parallel'),
      parallelCandidates(trace, clocks, WHOLE_PORTS, '8080'),
    ],
    first?.bus === 'mapped' ? [] : [mappedCandidates(trace)],
    [serialCandidates(trace, clocks)],
    [parallelCandidates(trace, clocks, ODD_BUSES, 'parallel')],
  ]) {
    found.push(...group.flatMap((candidates) => [...candidates]).filter(isPossible));
    if (found.some((each) => each.score >= CERTAIN && isModelled(each))) break;
  }
  return best(found);
}

/**
 * The LCD that was found, with any other that the trace shows. A character LCD comes last. Firmware
 * may copy a bus to spare pins, so two of one kind count only if they are sent different bytes.
 */
export function allReadings(trace: Trace, first: Candidate): Candidate[] {
  const second = bestReading(trace, first);
  if (!second || second.score < LIKELY || !isModelled(second)) return [first];
  if (second.controller === first.controller) {
    const [ours, theirs] = [first, second].map((each) =>
      each
        .transfers()
        .map(({ byte }) => byte)
        .join(),
    );
    const isApart =
      strobeOf(first) !== undefined && !(maskOf(first.data ?? []) & maskOf(second.data ?? []));
    if (ours === theirs || !isApart) return [first];
  }
  return first.controller === 'hd44780' ? [second, first] : [first, second];
}

/** A candidate needs a higher score on a bus that has more ways to match by chance. */
function isPossible(candidate: Candidate): boolean {
  const { controller, bus, data, address = LOW_RAM, score } = candidate;
  const isTextLcd = controllerNamed(controller)?.takesFourBits === true;
  if (data?.length === 4 && !isTextLcd) return false;
  if (data?.length === 8 && controller === 'hd44780' && choosesFourBits(candidate)) return false;
  const isOddBus = data !== undefined && ODD_BUSES.some((pins) => pins === data);
  const isCommon = isTextLcd || controller === 'ks0108' || bus === 'i2c';
  if (isOddBus && !isCommon) return false;
  return score >= (isCommon && !isOddBus && address >= LOW_RAM ? RECOGNISED : LIKELY);
}

/** The last function set before any text says how many data lines a character LCD has. */
function choosesFourBits({ transfers }: Candidate): boolean {
  const all = transfers();
  const firstData = all.findIndex(({ isData }) => isData);
  const startUp = firstData < 0 ? all : all.slice(0, firstData);
  return startUp.findLast(({ byte }) => byte >> 5 === 1)?.byte === 0x28;
}

export function isModelled({ controller }: Candidate): boolean {
  return controllerNamed(controller) !== undefined;
}
