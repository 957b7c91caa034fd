import type { Control } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import { Framebuffer, type FramebufferMode } from '../../../devices/displays/framebuffer.ts';
import { ONE_PRESS_A_READ } from '../../../devices/input/key-policies.ts';
import { DOWN, KeyQueue } from '../../../devices/input/key-queue.ts';
import { PAD_BUTTONS, SnesPad } from '../../../devices/input/snes-pad.ts';
import { Gpio } from '../../../devices/pi/gpio.ts';
import { Board } from './board.ts';

export const LATCH_PIN = 9;
export const DATA_PIN = 10;
export const CLOCK_PIN = 11;

const CONTROLS: readonly Control[] = PAD_BUTTONS.map((name) => ({ name, button: name }));
const MAX_SIDE = 1024;

/** A bare-metal Raspberry Pi 4 with a framebuffer, and a SNES pad on its GPIO header. */
export class PiBoard extends Board {
  readonly width: number;
  readonly height: number;
  /** How many colours the palette has. */
  readonly colours: number;
  private readonly bytes: Uint8Array;
  private readonly gpio = new Gpio();
  private readonly pad = new SnesPad();
  private readonly keys = new KeyQueue(PAD_BUTTONS.length, ONE_PRESS_A_READ);
  readonly #framebuffer: Framebuffer;

  constructor(seed: number, mode: FramebufferMode) {
    super(seed);
    checkMode(mode);
    this.colours = mode.palette.length;
    this.width = mode.width;
    this.height = mode.height;
    this.bytes = new Uint8Array(mode.width * mode.height);
    this.#framebuffer = new Framebuffer(mode, this.bytes);
  }

  /** The framebuffer's memory has a colour code for each pixel, row by row. */
  loadPixel(offset: number): number {
    return this.bytes[offset];
  }

  storePixel(offset: number, colour: number): void {
    this.bytes[offset] = colour;
  }

  fillPixels(start: number, end: number, colour: number): void {
    this.bytes.fill(colour, start, end);
  }

  readGpio(offset: number): number {
    this.gpio.inputs = this.pad.data << DATA_PIN;
    return this.gpio.read(offset);
  }

  writeGpio(offset: number, value: number): void {
    const before = this.gpio.levels;
    this.gpio.write(offset, value);
    const { levels } = this.gpio;
    if (levels & ~before & (1 << LATCH_PIN)) this.#latchButtons();
    this.pad.drive((levels & (1 << LATCH_PIN)) !== 0, (levels & (1 << CLOCK_PIN)) !== 0);
  }

  override get controls(): readonly Control[] {
    return CONTROLS;
  }

  override screen(): Screen {
    return this.#framebuffer.screen();
  }

  override setControl(index: number, down: boolean): void {
    this.keys.set(index, down);
  }

  override cancel(): void {
    this.keys.cancel();
  }

  #latchButtons(): void {
    this.keys.advance();
    this.pad.buttons = this.keys.mask(DOWN);
    this.keys.markAllSeen();
  }
}

function checkMode({ width, height, palette, safePalette = palette }: FramebufferMode): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new RangeError(`A screen cannot be ${width} by ${height}. Use 1 to ${MAX_SIDE} of each.`);
  }
  const isColour = (colour: number): boolean => colour === (colour & 0xffffff);
  if (!(palette?.length >= 1 && palette.length <= 256 && palette.every(isColour))) {
    throw new RangeError('A palette is a list of 1 to 256 numbers, such as [0x000000, 0xff8000].');
  }
  if (safePalette.length !== palette.length || !safePalette.every(isColour)) {
    throw new RangeError('A safe palette has a number for each colour of the palette.');
  }
}
