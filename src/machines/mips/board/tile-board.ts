import type { Control, Input } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import {
  TILE_DISPLAY_SIZE,
  TileDisplay,
  type ViewRegister,
} from '../../../devices/displays/tile-display.ts';
import { HELD, HeldKeys } from '../../../devices/input/held-keys.ts';
import { type KeyUse, labelKeyboard } from '../../../devices/input/key-labels.ts';
import { PRESSED, RELEASED } from '../../../devices/input/key-queue.ts';
import { JAVA_KEYS } from '../../../devices/input/keyboard.ts';
import { Mouse } from '../../../devices/input/mouse.ts';
import type { Bus, Hook, MipsBoard } from './board.ts';
import { devicePage, deviceRange } from './key-port.ts';

const CONTROL = 0x00;
export const SYNC = 0x04;
const RESET = 0x08;
const FRAME_COUNT = 0x0c;
const CLEAR = 0x10;
const MOUSE = 0x4c;

const VIEW_REGISTERS = new Map<number, ViewRegister>([
  [0x14, 'framebufferInFront'],
  [0x18, 'paletteOffset'],
  [0x1c, 'framebufferX'],
  [0x20, 'framebufferY'],
  [0x30, 'mapX'],
  [0x34, 'mapY'],
]);

/** The program stores a key's code in one of these, and loads 1 or 0. */
export const KEY_QUESTIONS: ReadonlyMap<number, number> = new Map([
  [0x40, HELD],
  [0x44, PRESSED],
  [0x48, RELEASED],
]);

/** The Pitt fork's "enhanced" display, with a whole keyboard and a mouse. */
export class TileBoard implements MipsBoard {
  readonly controls: readonly Control[];
  readonly pointer = true;
  readonly display: TileDisplay;
  private readonly keys: HeldKeys;
  private readonly mouse = new Mouse(TILE_DISPLAY_SIZE);
  private frameMs = 16;
  private frameStart = 0;
  private frames = 0;
  readonly #bus: Bus;
  readonly #registers: Int32Array;

  constructor(bus: Bus, uses: readonly KeyUse[]) {
    const page = devicePage(bus);
    this.#bus = bus;
    this.#registers = new Int32Array(page.buffer, page.byteOffset, 64);
    this.controls = labelKeyboard(JAVA_KEYS, uses, false);
    this.display = new TileDisplay(page);
    this.keys = new HeldKeys(256, bus.ticksPerSecond);
  }

  get alarmAt(): number {
    return this.keys.staleAt;
  }

  alarm(): void {
    this.keys.nextFrame();
  }

  hooks(): readonly Hook[] {
    const store = (address: number, size: number, value: number): void => {
      if (size === 4) this.#stored(address - this.#bus.layout.devices.start, value | 0);
    };
    const hasNoEffect = (address: number): boolean =>
      KEY_QUESTIONS.has(address - this.#bus.layout.devices.start) &&
      this.keys.sampled &&
      this.#registers[FRAME_COUNT / 4] === this.frames;
    const predictStore = (address: number, size: number, value: number): number => {
      const question = KEY_QUESTIONS.get(address - this.#bus.layout.devices.start);
      return question && size === 4 ? Number(this.keys.is(value | 0, question)) : value;
    };
    return [
      { ...deviceRange(this.#bus, CONTROL, MOUSE), store, hasNoEffect, predictStore },
      { ...deviceRange(this.#bus, SYNC, SYNC + 1), load: () => this.#waitForFrame() },
    ];
  }

  input(input: Input): void {
    if (input.type === 'pointer') {
      this.mouse.move(input);
    } else if (input.type === 'cancel') {
      this.keys.cancel();
      this.mouse.cancel();
    } else if (input.type === 'press' || input.type === 'release') {
      const key = JAVA_KEYS.find(({ name }) => name === input.control);
      if (key) this.keys.set(key.code, input.type === 'press');
    }
  }

  screen(): Screen {
    return this.display.screen();
  }

  #stored(register: number, value: number): void {
    const view = VIEW_REGISTERS.get(register);
    const question = KEY_QUESTIONS.get(register);
    if (view) {
      this.display.view[view] = value;
    } else if (question) {
      this.keys.asked(this.#bus.now);
      this.#registers[register / 4] = this.keys.is(value, question) ? 1 : 0;
    } else if (register === CONTROL) {
      this.display.layers = value & 3;
      this.frameMs = Math.min(100, Math.max(10, (value >> 16) & 0xff));
    } else if (register === CLEAR) {
      this.display.clearFramebuffer();
    } else if (register === SYNC) {
      this.display.show();
      this.frames++;
      this.#latchInput();
    } else if (register === RESET) {
      this.display.reset();
      this.frames = 0;
      this.frameStart = this.#bus.now;
      this.#latchInput();
    }
    this.#registers[FRAME_COUNT / 4] = this.frames;
  }

  #latchInput(): void {
    this.keys.nextFrame();
    this.#registers.set(this.mouse.nextFrame(), MOUSE / 4);
  }

  #waitForFrame(): void {
    const bus = this.#bus;
    const due = this.frameStart + Math.round((this.frameMs * bus.ticksPerSecond) / 1000);
    this.frameStart = Math.max(bus.now, due);
    bus.waitUntil(this.frameStart);
  }
}
