import type { Control, Input } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import { FramedPanel } from '../../../devices/displays/byte-panel.ts';
import { HELD, HeldKeys } from '../../../devices/input/held-keys.ts';
import type { Bus, Hook, MipsBoard } from './board.ts';
import { devicePage, deviceRange } from './key-port.ts';

export const FRAME = 0;
const KEYS = 4;

/** In the order of their bits. */
const CONTROLS: readonly Control[] = Object.freeze([
  { name: 'up', aliases: ['w'], label: 'Up', button: 'up' },
  { name: 'down', aliases: ['s'], label: 'Down', button: 'down' },
  { name: 'left', aliases: ['a'], label: 'Left', button: 'left' },
  { name: 'right', aliases: ['d'], label: 'Right', button: 'right' },
  { name: 'b', label: 'Key B', button: 'a', key: 'b' },
  { name: 'z', label: 'Key Z', button: 'b', key: 'z' },
  { name: 'x', label: 'Key X', button: 'x', key: 'x' },
  { name: 'c', label: 'Key C', button: 'y', key: 'c' },
]);

/** The Pitt fork's "classic" display: a store at 0 shows a frame, and 4 holds a mask of keys. */
export class FramedBoard implements MipsBoard {
  readonly controls: readonly Control[];
  readonly panel: FramedPanel;
  private readonly keys: HeldKeys;
  readonly #bus: Bus;
  readonly #page: Uint8Array;

  /** Z, X and C came with the second eight colours. */
  constructor(bus: Bus, palette: readonly number[]) {
    this.#bus = bus;
    this.#page = devicePage(bus);
    this.controls = Object.freeze(CONTROLS.slice(0, palette.length > 8 ? 8 : 5));
    this.panel = new FramedPanel(this.#page, palette);
    this.keys = new HeldKeys(CONTROLS.length, bus.ticksPerSecond);
  }

  get alarmAt(): number {
    return this.keys.staleAt;
  }

  alarm(): void {
    this.keys.nextFrame();
    this.#publishKeys();
  }

  hooks(): readonly Hook[] {
    const show = (_address: number, _size: number, value: number): void => {
      this.panel.show(value !== 0);
      this.alarm();
    };
    return [
      { ...deviceRange(this.#bus, FRAME, FRAME + 1), store: show },
      {
        ...deviceRange(this.#bus, KEYS),
        load: () => this.keys.asked(this.#bus.now),
        hasNoEffect: () => this.keys.sampled,
      },
    ];
  }

  input(input: Input): void {
    if (input.type === 'cancel') this.keys.cancel();
    if (input.type === 'press' || input.type === 'release') {
      const key = this.controls.findIndex(({ name }) => name === input.control);
      if (key >= 0) this.keys.set(key, input.type === 'press');
    }
    this.#publishKeys();
  }

  screen(): Screen {
    return this.panel.screen();
  }

  #publishKeys(): void {
    this.#page.fill(0, KEYS, KEYS + 4);
    for (let key = 0; key < CONTROLS.length; key++) {
      if (this.keys.is(key, HELD)) this.#page[KEYS] |= 1 << key;
    }
  }
}
