import type { ChipView, Part, PartDisplay } from '../part.ts';
import { debugLeds, type WatchedLeds } from './debug-display.ts';
import { digitsPicture, type LedDisplay, matrixPicture, ScannedDisplay } from './displays.ts';
import { Logic } from './logic.ts';
import { Max7219Display } from './max7219-display.ts';
import { AS_WIRED, type LedWiring, ledPins } from './wiring.ts';

/** All the LEDs of a board. A matrix and digits often share their lines, so they are one part. */
export class LedPart implements Part {
  private readonly logic: Logic;
  /** A matrix comes before digits. */
  private readonly panels: readonly (LedDisplay & WatchedLeds)[];
  readonly watches: number;
  readonly #clock: ChipView;

  constructor(wiring: LedWiring, chip: ChipView) {
    const { matrix, digits, max7219, view } = wiring;
    const logic = new Logic(wiring.chips);
    // Beside a matrix, digits are not what the user means to turn or mirror.
    const digitView = matrix || max7219?.shows === 'matrix' ? AS_WIRED : view;
    this.logic = logic;
    this.panels = [
      matrix &&
        new ScannedDisplay(matrix, logic, chip.cyclesPerSecond, matrixPicture(matrix, view)),
      max7219 && new Max7219Display(max7219, max7219.shows === 'matrix' ? view : digitView),
      digits &&
        new ScannedDisplay(digits, logic, chip.cyclesPerSecond, digitsPicture(digits, digitView)),
    ].filter((display) => display !== null);
    this.watches = ledPins(wiring);
    this.#clock = chip;
  }

  get displays(): PartDisplay[] {
    return this.panels.map((panel) => ({
      screen: () => panel.picture.screen(),
      debugDisplay: (cpu) => debugLeds(panel, cpu),
    }));
  }

  change(before: number, levels: number): void {
    const moved = this.logic.change(before, levels);
    const { panels } = this;
    for (let i = 0; i < panels.length; i++) {
      panels[i].change(before, levels, moved, this.#clock.cycles);
    }
  }

  poll(now: number): void {
    for (const display of this.panels) display.poll?.(now);
  }
}
