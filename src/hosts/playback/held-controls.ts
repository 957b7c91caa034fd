import type { Input } from '../../core/input.ts';

/** What each key, finger or pad button is holding down, since several may hold one control. */
export class HeldControls {
  readonly #held = new Map<string, string>();
  readonly #send: (input: Input) => void;

  constructor(send: (input: Input) => void) {
    this.#send = send;
  }

  press(holder: string, control: string): void {
    if (this.#held.get(holder) === control) return;
    this.release(holder);
    this.#held.set(holder, control);
    this.#send({ type: 'press', control });
  }

  release(holder: string): void {
    const control = this.#held.get(holder);
    this.#held.delete(holder);
    if (control === undefined || [...this.#held.values()].includes(control)) return;
    this.#send({ type: 'release', control });
  }

  /** For when the machine has let go of everything by itself. */
  clear(): void {
    this.#held.clear();
  }
}
