import { Cells } from '../../../core/cells.ts';
import type { Control, Input } from '../../../core/input.ts';
import type { Range } from '../../../core/ranges.ts';
import type { Screen } from '../../../core/screen.ts';
import { BitmapDisplay, type BitmapSource } from '../../../devices/displays/bitmap-display.ts';
import { CLEAR, SET_CURSOR } from '../../../devices/displays/text-display.ts';
import { TRANSMIT_DATA, Transmitter } from '../../../devices/displays/transmitter.ts';
import { type KeyUse, labelKeyboard } from '../../../devices/input/key-labels.ts';
import { TYPED_KEYS } from '../../../devices/input/keyboard.ts';
import { within } from '../layout.ts';
import type { Bus, Hook, MipsBoard } from './board.ts';
import { devicePage, deviceRange, KeyPort, takesInterrupts } from './key-port.ts';
import { TextScreen } from './text-screen.ts';

const DISPLAY_INTERRUPT = 0x200;

export interface BitmapMode {
  readonly base: number;
  readonly columns: number;
  readonly rows: number;
}

/** MARS's Keyboard and Display MMIO Simulator. What it displays goes to the console. */
abstract class KeyboardBoard implements MipsBoard {
  readonly controls: readonly Control[];
  private readonly keys: KeyPort;
  private readonly transmitter: Transmitter | null;
  readonly #bus: Bus;

  constructor(bus: Bus, uses: readonly KeyUse[], transmits: boolean) {
    this.#bus = bus;
    this.controls = labelKeyboard(TYPED_KEYS, uses, true);
    this.keys = new KeyPort(bus);
    this.transmitter = transmits ? new Transmitter(devicePage(bus)) : null;
  }

  get alarmAt(): number {
    return Math.min(this.keys.retryAt, this.transmitter?.readyAt ?? Number.POSITIVE_INFINITY);
  }

  alarm(): void {
    if (this.alarmAt === this.keys.retryAt) this.keys.interrupt();
    else if (this.transmitter?.finish() && takesInterrupts(this.#bus)) {
      this.#bus.interrupt(DISPLAY_INTERRUPT);
    }
  }

  hooks(): readonly Hook[] {
    const { transmitter } = this;
    if (!transmitter) return [this.keys.hook()];
    const bus = this.#bus;
    const store = (_address: number, _size: number, value: number): void => {
      if (transmitter.send(bus.now)) this.show(value);
      else {
        bus.warn(
          'A character was sent while the display was not ready, so it is lost.',
          'Wait until bit 0 of the word at 0xFFFF0008 is set before each store.',
        );
      }
    };
    return [this.keys.hook(), { ...deviceRange(bus, TRANSMIT_DATA, TRANSMIT_DATA + 1), store }];
  }

  input(input: Input): void {
    if (input.type === 'cancel') this.keys.cancel();
    if (input.type !== 'press') return;
    const key = TYPED_KEYS.find(({ name }) => name === input.control);
    if (key && !this.#bus.offerKey(key.code)) this.keys.press(key.code);
  }

  abstract screen(): Screen | null;

  protected show(word: number): void {
    const code = word & 0xff;
    this.#bus.print(code === CLEAR || code === SET_CURSOR ? '\n' : String.fromCharCode(code));
  }
}

/** The keyboard, with the text display as the picture once the program writes to it. */
export class TextBoard extends KeyboardBoard {
  readonly text = new TextScreen();
  private written = false;
  /** A program that clears or moves about is drawing, which would only flood the console. */
  private drawing = false;

  constructor(bus: Bus, uses: readonly KeyUse[]) {
    super(bus, uses, true);
  }

  override screen(): Screen | null {
    return this.written ? this.text.screen() : null;
  }

  cells(): Cells {
    return this.drawing ? this.text.cells() : new Cells();
  }

  protected override show(word: number): void {
    this.written = true;
    this.drawing ||= (word & 0xff) === CLEAR || (word & 0xff) === SET_CURSOR;
    this.text.display.write(word);
    if (!this.drawing) super.show(word);
  }
}

/** The keyboard, with the Bitmap Display. */
export class BitmapBoard extends KeyboardBoard {
  readonly display: BitmapDisplay;
  readonly #bus: Bus;
  readonly #start: number;
  readonly #end: number;

  constructor(bus: Bus, uses: readonly KeyUse[], { base, columns, rows }: BitmapMode) {
    // A picture in the device page lies over the transmitter.
    super(bus, uses, !within(bus.layout.devices, base));
    this.#bus = bus;
    this.#start = base;
    this.#end = base + (bus.view(base, columns * rows * 4).length & ~3);
    this.display = bitmapAt(bus, { base, columns, rows }, 'stores');
  }

  override hooks(): readonly Hook[] {
    const start = this.#start;
    const { oddStart, oddEnd } = this.display;
    const store = (address: number, size: number): void => {
      this.display.stored(address - start, size);
      if (this.display.oddStart !== oddStart || this.display.oddEnd !== oddEnd) this.#bus.remap();
    };
    const hooks = [...super.hooks(), { start, end: this.#end, narrowStore: store }];
    return oddEnd ? [...hooks, { start: start + oddStart, end: start + oddEnd, store }] : hooks;
  }

  override screen(): Screen {
    return this.display.screen();
  }
}

export function bitmapAt(
  bus: Bus,
  { base, columns, rows }: BitmapMode,
  shows: BitmapSource,
): BitmapDisplay {
  const takeWritten = (offsets: Range): Range[] =>
    bus.takeWritten(shifted(offsets, base)).map((addresses) => shifted(addresses, -base));
  return new BitmapDisplay(bus.view(base, columns * rows * 4), columns, rows, takeWritten, shows);
}

function shifted({ start, end }: Range, by: number): Range {
  return { start: start + by, end: end + by };
}
