/** Calls `changed` for each dot whose colour, as `read` gives it, is no longer what it was. */
export class Shadow {
  readonly #colours: Uint32Array;
  readonly #read: (dot: number) => number;
  readonly #changed: (dot: number) => void;

  constructor(size: number, read: (dot: number) => number, changed: (dot: number) => void) {
    this.#colours = new Uint32Array(size);
    this.#read = read;
    this.#changed = changed;
    for (let dot = 0; dot < size; dot++) this.#colours[dot] = read(dot);
  }

  check(dot: number): void {
    const colour = this.#read(dot);
    if (colour === this.#colours[dot]) return;
    this.#colours[dot] = colour;
    this.#changed(dot);
  }

  checkAll(): void {
    for (let dot = 0; dot < this.#colours.length; dot++) this.check(dot);
  }
}
