/**
 * This folder finds LED matrices and digits in a recording of the pins. `activity.ts` finds their
 * chips and lines, `lettering.ts` and `orientation.ts` which way up they are, and `steering.ts` the
 * keys' directions.
 */
import type { Detections } from '../../../../core/settings.ts';
import { partPins } from '../../board/wiring.ts';
import type { DetectorInput } from '../parts.ts';
import { findLedActivity } from './activity.ts';
import { onKnownBoard } from './boards.ts';
import { describeLeds } from './describe.ts';

/** Finds a board's LEDs, on the pins that its other parts leave free. */
export function findLeds({ activity, wiring }: DetectorInput): Detections {
  const { trace, scan, fonts, driven, leds, hasTft } = activity;
  if (hasTft) return {};
  const free = ~partPins(wiring);
  const seen = free === -1 ? (leds ?? {}) : findLedActivity(trace, scan, fonts, free);
  const known = onKnownBoard(seen, { scan, fonts, driven, free });
  const found = describeLeds(known ?? seen, known?.board);
  // The pins of a board that the user has chosen are not to be mixed with others.
  return wiring.board && wiring.board !== known?.board && wiring.board.values.u1 && found.leds
    ? { leds: wiring.board.values.matrix_rows ? found.leds : { ...found.leds, value: 'digits' } }
    : found;
}
