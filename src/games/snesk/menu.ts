import { type Pad, PadButton } from '../../kit/index.ts';
import { FRAME_MS } from './difficulty.ts';

const REPEAT_DELAY_MS = 350;
const REPEAT_PERIOD_MS = 200;

/** The cursor of a menu. A held direction repeats, and the newer of up and down wins. */
export class Menu {
  chosen = 0;
  /** Only a press made in the menu repeats, so one held over from steering does nothing. */
  private button = 0;
  private repeatInMs = 0;

  reset(): void {
    this.chosen = this.button = 0;
  }

  /** Follows the pad for a frame, and says whether the cursor moved. */
  follow(pad: Pad, items: number): boolean {
    const pressed = pad.pressed & (PadButton.up | PadButton.down);
    if (pressed) {
      this.button = pressed;
      this.repeatInMs = REPEAT_DELAY_MS;
    } else {
      this.button &= pad.held;
      if (!this.button) return false;
      this.repeatInMs -= FRAME_MS;
      if (this.repeatInMs > 0) return false;
      this.repeatInMs = REPEAT_PERIOD_MS;
    }
    this.chosen = (this.chosen + (this.button === PadButton.up ? items - 1 : 1)) % items;
    return true;
  }
}
