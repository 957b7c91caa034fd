import type { Input } from '../../core/input.ts';

/** What each key, finger or pad button is holding down, since several may hold one control. */
export class HeldControls {
  readonly #held = new Map<string, string>();
  readonly #send: (input: Input) => void;

  constructor(send: (input: Input) => void) {
    this.#send = send;
  }

  press(source: string, control: string): void {
    if (this.#held.get(source) === control) return;
    this.release(source);
    this.#held.set(source, control);
    this.#send({ type: 'press', control });
  }

  release(source: string): void {
    const control = this.#held.get(source);
    this.#held.delete(source);
    if (control === undefined || [...this.#held.values()].includes(control)) return;
    this.#send({ type: 'release', control });
  }

  /** Presses again what is still held, for a session that has let go of it. */
  pressAgain(isWanted: (control: string) => boolean): void {
    for (const control of new Set(this.#held.values())) {
      if (isWanted(control)) this.#send({ type: 'press', control });
    }
  }

  /** Forgets what is held, for when the session has released every control itself. */
  clear(): void {
    this.#held.clear();
  }
}
