import { Ds1302 } from '../../../devices/parts/ds1302.ts';
import { choice, lineOf, pin } from '../board/pin-settings.ts';
import { bitOf } from '../board/pins.ts';
import { findClock } from '../detect/small-parts/clock.ts';
import { microsecondsOf, type Part, type PartType } from './part.ts';

const PINS = [
  pin('rtc_ce', 'CE', 'High during a transfer. Also called RST.'),
  pin('rtc_sclk', 'SCLK', 'Its clock.'),
  pin('rtc_io', 'I/O', 'Its data, both ways.'),
];

export const CLOCK: PartType = {
  title: 'Real-time clock',
  settings: [
    choice('rtc', 'Chip', 'It starts at noon on 1 January 2024.', ['none', 'ds1302']),
    ...PINS,
  ],
  wire(values) {
    const [ce, sclk, io] = PINS.map(({ name }) => bitOf(lineOf(values, name)));
    return {
      pins: ce | sclk | io,
      build: ({ chip }) => new WiredClock(new Ds1302(microsecondsOf(chip)), [ce, sclk, io]),
    };
  },
  detect: findClock,
};

class WiredClock implements Part {
  readonly watches: number;
  private readonly clock: Ds1302;
  readonly #pins: readonly number[];

  /** `pins` are the masks of CE, SCLK and I/O. */
  constructor(clock: Ds1302, pins: readonly number[]) {
    this.watches = pins[0] | pins[1];
    this.clock = clock;
    this.#pins = pins;
  }

  change(_before: number, levels: number): void {
    const [ce, sclk, io] = this.#pins;
    this.clock.drive((levels & ce) !== 0, (levels & sclk) !== 0, (levels & io) !== 0);
  }

  pulled(): number {
    return this.clock.pullsLow ? this.#pins[2] : 0;
  }
}
