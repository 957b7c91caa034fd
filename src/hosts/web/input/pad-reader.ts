import { BUTTONS, type Button } from '../../../core/input.ts';
import type { PadLayout, PadReport, PadSource } from './pad-layouts.ts';

const PRESS_PAST = 0.5;
const RELEASE_UNDER = 0.3;
/** A hat's axis runs from -1 to 1, and rests above that. */
const HAT_REST = 1.01;

/** Decodes one gamepad's reports, learning as it goes what its axes are. */
export class PadReader {
  held: ReadonlySet<Button> = new Set();
  readonly #hats = new Set<number>();
  /** A trigger rests at -1, which is not "left": an axis counts once it has been seen centred. */
  readonly #centred = new Set<number>();

  read(pad: PadReport, layout: PadLayout): void {
    for (const [axis, value] of pad.axes.entries()) {
      if (value > HAT_REST) this.#hats.add(axis);
      if (Math.abs(value) < RELEASE_UNDER) this.#centred.add(axis);
    }
    const pressed = (button: Button): boolean | undefined =>
      layout[button]?.some((source) => this.#active(pad, source, this.held.has(button)));
    this.held = new Set(BUTTONS.filter(pressed));
  }

  #active({ buttons, axes }: PadReport, source: PadSource, wasHeld: boolean): boolean {
    if ('button' in source) return buttons[source.button]?.pressed ?? false;
    if ('axis' in source) {
      if (this.#hats.has(source.axis)) return false;
      if (source.rest === 0 && !this.#centred.has(source.axis)) return false;
      const travel = (axes[source.axis] - source.rest) * source.sign;
      return travel > (wasHeld ? RELEASE_UNDER : PRESS_PAST);
    }
    const value = axes[source.hat];
    if (!this.#hats.has(source.hat) || value > HAT_REST || value === 0) return false;
    // The diagonal on either side counts too.
    return (hatEighth(value) - source.eighth + 9) % 8 <= 2;
  }
}

/** What is pressed in `pad`, measured against a report of the same pad at rest. */
export function pressedSource(pad: PadReport, rest: PadReport): PadSource | null {
  const button = pad.buttons.findIndex((each, i) => each.pressed && !rest.buttons[i]?.pressed);
  if (button >= 0) return { button };
  for (const [axis, value] of pad.axes.entries()) {
    const resting = rest.axes[axis];
    if (value > HAT_REST) continue;
    if (resting > HAT_REST) return { hat: axis, eighth: hatEighth(value) };
    if (Math.abs(value - resting) > PRESS_PAST) {
      return { axis, sign: Math.sign(value - resting), rest: Math.round(resting) };
    }
  }
  return null;
}

function hatEighth(value: number): number {
  return Math.round((value + 1) * 3.5);
}
