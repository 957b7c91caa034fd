/** A board as its settings describe it. */
import { BUTTONS, type Button } from '../../../core/input.ts';
import type { SettingValues } from '../../../core/settings.ts';
import type { Resolution } from '../../../devices/pi/video-output.ts';
import { MODELS, type PiModel, type PiModelName } from './models.ts';

export const NONE = 'none';

export interface PadPins {
  readonly latch: number;
  readonly data: number;
  readonly clock: number;
}

/** A push button on a pin. */
export interface PinButton {
  readonly pin: number;
  /** The keyboard key that presses it, by its control's name. */
  readonly key?: string;
  readonly button?: Button;
}

export interface PiWiring {
  readonly model: PiModel;
  readonly loadAddress: number;
  /** Millions of instructions a second, which is also ticks a microsecond. */
  readonly speed: number;
  readonly redIsLow: boolean;
  /** The size of the black picture that is shown until there is a framebuffer. */
  readonly monitor: Resolution | null;
  readonly pad: PadPins | null;
  readonly buttons: readonly PinButton[];
  readonly pressedLevel: 'high' | 'low';
  /** What the Enter key sends. */
  readonly enter: string;
  /** The codes of the keys that the program is known to answer on the serial line. */
  readonly serialKeys: readonly number[];
}

export function wiringOf(settings: SettingValues): PiWiring {
  const [width, height] = numbersIn(settings.monitor);
  const [latch, data, clock] = numbersIn(settings.pad);
  return {
    model: MODELS[settings.board as PiModelName],
    loadAddress: Number(settings.load_address),
    speed: Number(settings.speed),
    redIsLow: settings.pixel_order === 'rgb',
    monitor: width ? { width, height } : null,
    pad: latch === undefined ? null : { latch, data, clock },
    buttons: buttonsOf(settings),
    pressedLevel: settings.pressed === 'low' ? 'low' : 'high',
    enter: settings.enter === 'cr' ? '\r' : '\n',
    serialKeys: numbersIn(settings.serial_keys),
  };
}

/** The pins of `buttons`, and those that only a pad button's setting names. */
function buttonsOf(settings: SettingValues): PinButton[] {
  const keys = new Map<number, string | undefined>();
  for (const entry of String(settings.buttons).toLowerCase().split(',')) {
    const [pin, key] = entry.split('=');
    for (const number of numbersIn(pin)) keys.set(number, key);
  }
  const pinOf = (button: Button): number[] => numbersIn(settings[button]);
  return [...new Set([...keys.keys(), ...BUTTONS.flatMap(pinOf)])].map((pin) => ({
    pin,
    key: keys.get(pin),
    button: BUTTONS.find((button) => pinOf(button).includes(pin)),
  }));
}

export function numbersIn(value: unknown): number[] {
  return String(value).match(/\d+/g)?.map(Number) ?? [];
}

export function pinName(pin: number): string {
  return `GPIO${pin}`;
}
