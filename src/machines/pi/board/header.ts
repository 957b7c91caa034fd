/** The GPIO header, with the SNES pad and the push buttons that are wired to it. */
import { BUTTONS } from '../../../core/input.ts';
import { NEVER } from '../../../core/machine.ts';
import { DEBOUNCED } from '../../../devices/input/key-policies.ts';
import { DOWN, KeyQueue } from '../../../devices/input/key-queue.ts';
import { PAD_BUTTONS } from '../../../devices/input/snes-pad.ts';
import { GPEDS0, GPLEV0, Gpio } from '../../../devices/pi/gpio.ts';
import {
  type Clock,
  constant,
  type Peripheral,
  type Reading,
  type Warn,
} from '../../../devices/pi/peripheral.ts';
import { PadPort } from './pad-port.ts';
import type { PiWiring } from './wiring.ts';

/** While changes to the keys are waiting, they are looked at this often. */
const KEY_CHECK_MICROSECONDS = 5000;

export class Header implements Peripheral {
  readonly gpio = new Gpio();
  alarmAt = NEVER;
  private readonly pad: PadPort | null;
  private readonly padKeys: KeyQueue;
  private readonly buttonKeys: KeyQueue;
  /** The levels of the pins that have buttons. */
  private buttonLevels = 0;
  private invertedPins = 0;
  readonly #wiring: PiWiring;
  readonly #clock: Clock;
  readonly #buttonPins: number;

  constructor(wiring: PiWiring, clock: Clock, warn: Warn) {
    const ticksPerSecond = clock.ticksPerMicrosecond * 1e6;
    this.#wiring = wiring;
    this.#clock = clock;
    this.#buttonPins = wiring.buttons.reduce((pins, { pin }) => pins | (1 << pin), 0);
    this.padKeys = new KeyQueue(wiring.pad ? PAD_BUTTONS.length : 0, DEBOUNCED, ticksPerSecond);
    this.buttonKeys = new KeyQueue(wiring.buttons.length, DEBOUNCED, ticksPerSecond);
    this.pad =
      wiring.pad && new PadPort(wiring.pad, warn, () => this.padKeys.markAllSeen(clock.now));
    this.alarm();
  }

  /** `index` counts the pad's buttons in the order of `BUTTONS`, if there is a pad, then the rest. */
  setKey(index: number, down: boolean): void {
    const onPad = this.padKeys.flags.length;
    if (index < onPad) this.padKeys.set(PAD_BUTTONS.indexOf(BUTTONS[index]), down);
    else this.buttonKeys.set(index - onPad, down);
    this.alarm();
  }

  /** Turns over the levels of these inputs, for detection to see what the program makes of it. */
  invert(pins: number): void {
    this.invertedPins ^= pins;
    this.#driveInputs();
  }

  cancelKeys(): void {
    this.padKeys.cancel();
    this.buttonKeys.cancel();
    this.alarm();
  }

  /** Makes the changes to the keys that are due. */
  alarm(): void {
    const { padKeys, buttonKeys } = this;
    const { now, ticksPerMicrosecond } = this.#clock;
    padKeys.advance(now);
    buttonKeys.advance(now);
    const areWaiting = padKeys.length + buttonKeys.length > 0;
    this.alarmAt = areWaiting ? now + KEY_CHECK_MICROSECONDS * ticksPerMicrosecond : NEVER;

    this.pad?.press(padKeys.mask(DOWN));
    const { buttons, pressedLevel } = this.#wiring;
    const pressed = buttons.reduce(
      (pins, { pin }, key) => pins | (buttonKeys.flags[key] & DOWN ? 1 << pin : 0),
      0,
    );
    this.buttonLevels = pressedLevel === 'high' ? pressed : ~pressed & this.#buttonPins;
    this.#driveInputs();
  }

  read(offset: number): number {
    if (offset === GPLEV0) this.pad?.noteRead(this.gpio);
    if (offset === GPLEV0 || offset === GPEDS0) this.buttonKeys.markAllSeen(this.#clock.now);
    return this.gpio.read(offset);
  }

  write(offset: number, value: number): void {
    this.gpio.write(offset, value);
    this.pad?.follow(this.gpio);
    this.#driveInputs();
  }

  ignores(offset: number, value: number): boolean {
    return this.gpio.ignores(offset, value);
  }

  predict(offset: number): Reading | undefined {
    const isNoted = this.buttonKeys.unseen > 0 || this.pad?.awaitsRead;
    if (isNoted && (offset === GPLEV0 || offset === GPEDS0)) return undefined;
    return constant(this.gpio.read(offset));
  }

  /** A pin with nothing attached reads 0, unless the program pulls it up. */
  #driveInputs(): void {
    const { gpio, pad } = this;
    const levels = ((gpio.pullUps & ~this.#buttonPins) | this.buttonLevels) ^ this.invertedPins;
    gpio.inputs = pad ? pad.drive(levels) : levels;
    gpio.detectEvents();
  }
}
