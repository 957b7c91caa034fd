import type { Control, Input } from '../../../core/input.ts';
import type { Screen } from '../../../core/screen.ts';
import type { BytePanel } from '../../../devices/displays/byte-panel.ts';
import type { LedPanel } from '../../../devices/displays/led-panel.ts';
import { type KeyUse, labelKeypad } from '../../../devices/input/key-labels.ts';
import { KEY_CODES, KEYPAD_CONTROLS } from '../../../devices/input/keypad.ts';
import type { Bus, Hook, MipsBoard } from './board.ts';
import { devicePage, KeyPort } from './key-port.ts';

/** The keypad of 2017 sends a key's code plus this when it is let go, and does not repeat. */
const RELEASE = 0x10;

type Panel = typeof LedPanel | typeof BytePanel;

/** The keypad of five keys, with a panel on which every store shows at once. */
export class KeypadBoard implements MipsBoard {
  readonly controls: readonly Control[];
  private readonly keys: KeyPort;
  readonly #panel: InstanceType<Panel>;
  readonly #sendsReleases: boolean;

  constructor(bus: Bus, panel: Panel, uses: readonly KeyUse[]) {
    this.keys = new KeyPort(bus);
    this.#panel = new panel(devicePage(bus));
    this.#sendsReleases = uses.some(({ code }) => (code & ~3) === KEY_CODES.up + RELEASE);
    const keys = KEYPAD_CONTROLS.map((control) => ({
      ...control,
      code: KEY_CODES[control.name],
      repeat: this.#sendsReleases ? undefined : control.repeat,
    }));
    this.controls = labelKeypad(keys, uses);
  }

  get panel(): InstanceType<Panel> {
    return this.#panel;
  }

  get alarmAt(): number {
    return this.keys.retryAt;
  }

  alarm(): void {
    this.keys.interrupt();
  }

  hooks(): readonly Hook[] {
    return [this.keys.hook()];
  }

  input(input: Input): void {
    if (input.type === 'cancel') this.keys.cancel();
    if (input.type !== 'press' && input.type !== 'release') return;
    const control = KEYPAD_CONTROLS.find(({ name }) => name === input.control);
    if (!control) return;
    if (input.type === 'press') this.keys.press(KEY_CODES[control.name]);
    else if (this.#sendsReleases) this.keys.press(KEY_CODES[control.name] + RELEASE);
  }

  screen(): Screen {
    return this.#panel.screen();
  }
}
