import {
  type LedLayout,
  LedPicture,
  type LedView,
  matrixLayout,
  oriented,
} from '../../../../devices/leds/led-picture.ts';
import { Max7219 } from '../../../../devices/leds/max7219.ts';
import { DARK, FULL } from '../../../../devices/leds/persistence.ts';
import { bitOf, range } from '../../board/pins.ts';
import { digitRow, type LedDisplay } from './displays.ts';
import { clocked } from './logic-chips.ts';
import type { Max7219Wiring } from './wiring.ts';

/** MAX7219s on one clock, as a matrix of modules or a row of digits. */
export class Max7219Display implements LedDisplay {
  /** One for each LOAD pin. */
  readonly chains: readonly Max7219[];
  readonly #picture: LedPicture;
  readonly #shifts: readonly ReturnType<typeof clocked>[];
  readonly #loads: readonly number[];
  readonly #chips: number;

  constructor(wiring: Max7219Wiring, view: LedView) {
    this.#loads = wiring.pins.load.map(bitOf);
    this.#chips = wiring.chips;
    this.chains = this.#loads.map(() => new Max7219(wiring.chips));
    this.#shifts = this.chains.map(({ register }) => clocked(register, wiring));
    const modules = this.chains.length * wiring.chips;
    const layout =
      wiring.shows === 'digits'
        ? digitRow(range(0, 8 * modules - 1).map(max7219Segments), view)
        : oriented(moduleLayout(modules, wiring), view);
    const levels = new Uint8Array(64 * modules);
    this.#picture = new LedPicture(wiring.shows, layout, () => this.#read(levels), view.invert);
  }

  get picture(): LedPicture {
    return this.#picture;
  }

  change(before: number, levels: number): void {
    for (let i = 0; i < this.chains.length; i++) {
      this.#shifts[i](before, levels);
      if (this.#loads[i] & levels & ~before) this.chains[i].load();
    }
  }

  /** LEDs are numbered by module, the farthest of a chain first, then by row, then from bit 7. */
  #read(levels: Uint8Array): Uint8Array {
    const chips = this.#chips;
    for (let row = 0; 8 * row < levels.length; row++) {
      const module = row >> 3;
      const bits = this.chains[Math.floor(module / chips)].row(
        chips - 1 - (module % chips),
        row & 7,
      );
      for (let x = 0; x < 8; x++) levels[8 * row + x] = (bits << x) & 0x80 ? FULL : DARK;
    }
    return levels;
  }
}

/** On the usual module of eight digits, the chip's first row is the rightmost. */
function max7219Segments(digit: number): number[] {
  const point = 8 * (digit ^ 7);
  return [...range(point + 1, point + 7), point];
}

function moduleLayout(modules: number, { across, moduleTurn }: Max7219Wiring): LedLayout {
  const view = { turn: moduleTurn, mirror: false, invert: false };
  const one = oriented(
    matrixLayout(8, 8, (x, y) => [8 * y + x]),
    view,
  );
  return matrixLayout(8 * across, 8 * Math.ceil(modules / across), (x, y) => {
    const module = (y >> 3) * across + (x >> 3);
    return module < modules ? [64 * module + one[y & 7][x & 7][0]] : [];
  });
}
