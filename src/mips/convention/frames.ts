/** Calls deeper than this push out the outermost, whose returns then go unjudged. */
const DEPTH = 256;

// A frame is the 32 registers as the call found them, and then these.
export const ENTRY = 32;
export const CALL = 33;
export const RETURN = 34;
/** Where the frame's latest call returned to. */
export const LAST_RETURN = 35;
/** The saved registers that a callee has been blamed for, or is exempt for. */
export const EXCUSED = 36;
export const EXEMPT = 37;
/** For each register, the frame's own instruction that last set it. */
export const WRITTEN_AT = 38;
const FIELDS = WRITTEN_AT + 32;

/** The calls in progress, in an array of fixed size. */
export class Frames {
  private readonly fields = new Int32Array(DEPTH * FIELDS);
  private pushed = 0;
  private depth = 0;

  get empty(): boolean {
    return this.depth === 0;
  }

  push(registers: Int32Array): void {
    this.pushed++;
    this.depth = Math.min(DEPTH, this.depth + 1);
    const start = this.#start(0);
    this.fields.fill(0, start + ENTRY, start + FIELDS).set(registers, start);
  }

  pop(count = 1): void {
    this.pushed -= count;
    this.depth -= count;
  }

  /** Reads a field of the innermost frame, or 0 outside any call. */
  get(field: number): number {
    return this.empty ? 0 : this.fields[this.#start(0) + field];
  }

  set(field: number, value: number): void {
    if (!this.empty) this.fields[this.#start(0) + field] = value;
  }

  /** How many frames lie inside the innermost one that returns to an address, or -1. */
  find(address: number): number {
    for (let inside = 0; inside < this.depth; inside++) {
      if (this.fields[this.#start(inside) + RETURN] === (address | 0)) return inside;
    }
    return -1;
  }

  #start(inside: number): number {
    return ((this.pushed - inside) % DEPTH) * FIELDS;
  }
}
