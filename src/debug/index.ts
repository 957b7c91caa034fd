/**
 * The debugger, for any kind of machine.
 *
 * A kind of machine implements one contract, the debug target in `target.ts`. Everything else here
 * works through that: breakpoints, steps in both directions, the call stack, frames and the search
 * for who drew a dot. Nothing is logged during play. To look back, the debugger runs the past
 * again on a replica of the machine with a watch set. `api.ts` is what hosts may ask, and
 * docs/contributors/debugger-internals.md follows a step back from start to end.
 */
import type { Machine } from '../core/machine.ts';
import type { Program } from '../core/program.ts';
import type { SettingValues } from '../core/settings.ts';
import type { Debuggable, DebugTarget } from './target.ts';

/**
 * Gives the function that makes the debug target for any machine of this program, settings and
 * seed. A program that declares none can be run and rewound, but not looked into.
 */
export function debugTargets(
  program: Program & Partial<Debuggable>,
  settings: SettingValues,
  seed: number,
): (machine: Machine) => DebugTarget {
  return (
    program.debugTargets?.(settings, seed) ??
    ((machine) => ({ machine, idleUntil: 0, cpu: null, display: null }))
  );
}
