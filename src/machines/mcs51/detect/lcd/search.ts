import { BUSES } from '../../parts/lcd/wiring.ts';
import type { Trace } from '../pin-recorder.ts';
import type { Candidate } from './candidate.ts';
import { mappedCandidates } from './mapped.ts';
import { ODD_BUSES, parallelCandidates, WHOLE_PORTS } from './parallel.ts';
import { serialCandidates } from './serial.ts';
import { best, RECOGNISED } from './signatures.ts';

/** A score that leaves no need to try other buses or to run longer. */
const CERTAIN = 5;

export function bestReading(trace: Trace): Candidate | undefined {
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
