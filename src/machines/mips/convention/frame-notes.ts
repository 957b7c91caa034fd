import type { CallStack } from '../../../debug/call-stack.ts';

/** Notes are kept for this many calls. The checker forgets the outermost before there are more. */
export const CAPACITY = 512;

// A call's notes are the 32 registers as the call found them, and then these.
/** Where the latest call from this one returned to. */
export const LAST_RETURN = 32;
/** The saved registers that a callee has been blamed for, or is exempt for. */
export const EXCUSED = 33;
export const EXEMPT = 34;
/** For each register, the routine's own instruction that last set it. */
export const WRITTEN_AT = 35;
const FIELDS = WRITTEN_AT + 32;

/** What the convention checker notes about each call on a stack, in an array of fixed size. */
export class FrameNotes {
  private readonly fields = new Int32Array(CAPACITY * FIELDS);
  readonly #calls: CallStack;

  constructor(calls: CallStack) {
    this.#calls = calls;
  }

  /** Starts the notes of the call that has just been made. */
  begin(registers: Int32Array): void {
    const start = this.#start;
    this.fields.fill(0, start, start + FIELDS).set(registers, start);
  }

  /** Reads a note of the innermost call, or 0 outside any call. */
  get(field: number): number {
    return this.#calls.top ? this.fields[this.#start + field] : 0;
  }

  set(field: number, value: number): void {
    if (this.#calls.top) this.fields[this.#start + field] = value;
  }

  get #start(): number {
    return (this.#calls.depth % CAPACITY) * FIELDS;
  }
}
