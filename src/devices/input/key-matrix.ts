/**
 * Switches on up to 32 lines that are pulled up. Each joins two lines, as at a crossing of a
 * matrix, or joins one line to ground. There are no diodes, so a low passes either way.
 */
export class KeyMatrix {
  /** Bit n is set while switch n is closed. */
  closed = 0;
  readonly #switches: readonly number[];

  /** Each of up to 32 switches is a mask of its one or two lines. */
  constructor(switches: readonly number[]) {
    this.#switches = switches;
  }

  /** The lines that are low, given those that are driven low. */
  lowLines(driven: number): number {
    let low = driven;
    for (let before = ~low; before !== low; ) {
      before = low;
      for (let rest = this.closed; rest !== 0; rest &= rest - 1) {
        const lines = this.#switches[31 - Math.clz32(rest & -rest)];
        if ((lines & (lines - 1)) === 0 || lines & low) low |= lines;
      }
    }
    return low;
  }
}
