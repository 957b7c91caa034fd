import { type Activation, CallStack } from '../../../debug/call-stack.ts';
import { SP } from '../registers.ts';
import { PagedWords } from './paged-words.ts';

/** Notes are kept for this many calls. The outermost are forgotten before there are more. */
const CAPACITY = 512;

// A call's notes are the 32 registers as the call found them, and then these.
/** Where the latest call from this one returned to. */
export const LAST_RETURN = 32;
/** The saved registers that a callee has been blamed for, or is exempt for. */
export const EXCUSED = 33;
export const EXEMPT = 34;
/** The registers that the routine has set, and those of them that it has not read since. */
export const OWN = 35;
export const UNREAD = 36;
/** The registers that it read before it set them. */
export const INPUTS = 37;
/** How far below the `$sp` of its call it has stored. */
export const FRAME_BYTES = 38;
/** The instruction that led into another routine without a call, and that routine. */
export const STRAYED_FROM = 39;
export const STRAYED_INTO = 40;
/** For each register, the routine's own instruction that last set it. */
export const WRITTEN_AT = 41;
const FIELDS = WRITTEN_AT + 32;

/** The calls under way, with what the checks have noted about each. */
export class Calls {
  private readonly stack = new CallStack();
  /** How many outer calls have been forgotten. Their returns go unjudged. */
  private forgotten = 0;
  private readonly notes = new PagedWords((CAPACITY + 1) * FIELDS);
  /** Where the innermost call's notes start. Code outside any call has the first ones. */
  private start = 0;

  get top(): Activation | null {
    return this.stack.top;
  }

  get depth(): number {
    return this.stack.depth;
  }

  /** The entry of the running routine, or 0 outside any call. */
  get routine(): number {
    return this.top?.target ?? 0;
  }

  get(field: number): number {
    return this.notes.get(this.start + field);
  }

  set(field: number, value: number): void {
    this.notes.set(this.start + field, value);
  }

  enter(site: number, returnsTo: number, target: number, registers: Int32Array): void {
    const { stack } = this;
    if (stack.depth - this.forgotten === CAPACITY) {
      stack.keepInnermost(CAPACITY / 2);
      this.forgotten += CAPACITY / 2;
    }
    const sp = registers[SP] >>> 0;
    stack.enter({ site, target, returnsTo, sp, interrupt: false, made: null });
    this.#findNotes();
    this.notes.writable(this.start, FIELDS).fill(0).set(registers);
  }

  /**
   * Makes the call that returns to `target` the innermost, and says whether there is one. Any calls
   * inside it were never returned from, as when jal serves as a jump.
   */
  unwindTo(target: number): boolean {
    const found = this.stack.endInside(({ returnsTo }) => returnsTo === target, CAPACITY);
    this.#findNotes();
    return found;
  }

  /** A mask of the registers that differ from what the innermost call found. */
  changed(registers: Int32Array): number {
    let mask = 0;
    for (let number = 1; number < 32; number++) {
      if (registers[number] !== this.get(number)) mask |= 1 << number;
    }
    return mask;
  }

  pop(): void {
    this.stack.pop();
    this.#findNotes();
  }

  dispose(): void {
    this.notes.dispose();
  }

  #findNotes(): void {
    this.start = this.top ? (1 + (this.depth % CAPACITY)) * FIELDS : 0;
  }
}
