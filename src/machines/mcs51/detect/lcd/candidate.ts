import type { BusName } from '../../parts/lcd/links/index.ts';
import type { LineRole } from '../../parts/lcd/wiring.ts';
import type { ControllerMatch, DisplayWrite } from './signatures.ts';

/** A guess at the display's bus and pins, with a score for how well it explains a trace. */
export interface Candidate extends ControllerMatch {
  readonly bus: BusName;
  readonly lines: Readonly<Partial<Record<LineRole, number>>>;
  readonly data?: readonly number[];
  readonly address?: number;
  /** The address lines that may be selects. */
  readonly spare?: readonly number[];
  /** The busy flag is read from P0, though the data is elsewhere. */
  readonly pollsPort0?: boolean;
  /** All that was written to the display, if this guess is right. */
  transfers(): readonly DisplayWrite[];
}

/** The pins that are not at one level throughout. */
export function varying(levels: readonly number[]): number {
  return levels.reduce((mask, each) => mask | (each ^ levels[0]), 0);
}

export function share<T>(all: readonly T[], test: (each: T) => unknown): number {
  return all.length === 0 ? 0 : all.filter(test).length / all.length;
}

/** The pin that clocks a candidate's bytes in. A mapped one has none. */
export function strobeOf({ lines }: Candidate): number | undefined {
  return lines.e ?? lines.wr ?? lines.scl;
}
