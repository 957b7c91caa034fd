import type { Pointer } from '../../core/input.ts';

const NOWHERE: Pointer = Object.freeze({ type: 'pointer', x: -1, y: -1, buttons: 0 });

/** The mouse of the 128x128 display, which a program sees once a frame. */
export class Mouse {
  private latest = NOWHERE;
  /** Where a button went down in this frame. It is kept, so that a brief click is not lost. */
  private click = NOWHERE;
  private lastButtons = 0;
  private wheelX = 0;
  private wheelY = 0;
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  move(pointer: Pointer): void {
    const [x, y] = [Math.floor(pointer.x), Math.floor(pointer.y)];
    const over = x >= 0 && y >= 0 && x < this.#size && y < this.#size;
    const pressed = pointer.buttons & ~this.latest.buttons;
    this.latest = Object.freeze({
      ...NOWHERE,
      ...(over && { x, y }),
      buttons: pointer.buttons & 7,
    });
    if (pressed) this.click = this.latest;
    this.wheelX += pointer.wheelX ?? 0;
    this.wheelY += pointer.wheelY ?? 0;
  }

  /** Ends a frame, and gives x, y, the buttons held, pressed and released, and the two wheels. */
  nextFrame(): number[] {
    const { x, y, buttons } = this.click.buttons & ~this.latest.buttons ? this.click : this.latest;
    const [pressed, released] = [buttons & ~this.lastButtons, this.lastButtons & ~buttons];
    const registers = [x, y, buttons, pressed, released, this.wheelX, this.wheelY];
    this.lastButtons = buttons;
    this.cancel();
    return registers;
  }

  /** Forgets clicks and scrolling that the program has not seen. */
  cancel(): void {
    this.click = NOWHERE;
    this.wheelX = 0;
    this.wheelY = 0;
  }
}
