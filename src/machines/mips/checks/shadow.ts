/** Shadow state: for each register and word of memory, where its value came from. */
import type { MipsImage } from '../image.ts';
import { TRACKED_REGISTERS } from '../instructions/usage.ts';
import type { Range } from '../layout.ts';
import { PagedWords } from './paged-words.ts';

// A tag is a kind, an `origin`, which is the address of an instruction, and a `detail`.
/** A word of memory that the program has not stored to. */
export const UNTOUCHED = 0;
export const PLAIN = 1;
/** The address of the label `detail`, taken at `origin`, and the same after arithmetic. */
export const ADDRESS = 2;
export const POINTER = 3;
// Using a value of any kind from here on is a mistake.
/** From the register `detail`, which was never set. `origin` is its first copy, if any. */
export const UNSET_REGISTER = 4;
/** Loaded at `origin` from the stack word `detail`, which was never set. */
export const UNSET_WORD = 5;
/** Loaded at `origin` from a stack word that the call `detail` stored before it returned. */
export const LEFT_BY_CALL = 6;
/** The same, where the call stored over a word of its caller's. */
export const OVERWRITTEN_WORD = 7;
/** A register that was set at `origin`, in the call `detail`, over a value of the caller's. */
export const CHANGED_BY_CALL = 8;
/** `$at`, after the pseudo-instruction at `origin`. */
export const OVERWRITTEN_AT = 9;

/** Only so much of the static data, and of the top of the stack, is followed. */
const TRACKED_BYTES = 256 * 1024;
/** A word's tag is followed by the depth of the call that stored it, negated if that overwrote. */
const [KIND, ORIGIN, DETAIL, DEPTH, FIELDS] = [0, 1, 2, 3, 4];

export class Shadow {
  readonly kinds = new Int32Array(TRACKED_REGISTERS).fill(PLAIN);
  readonly origins = new Int32Array(TRACKED_REGISTERS);
  readonly details = new Int32Array(TRACKED_REGISTERS);
  private readonly words: PagedWords;
  readonly #data: Range;
  readonly #stack: Range;

  constructor({ layout: { stack, staticBase }, dataEnd }: MipsImage) {
    const end = Math.ceil(stack.end / 4) * 4;
    const dataBytes = Math.min(Math.max(0, dataEnd - staticBase), TRACKED_BYTES);
    this.#data = { start: staticBase, end: staticBase + Math.ceil(dataBytes / 4) * 4 };
    this.#stack = { start: Math.max(stack.start & ~3, end - TRACKED_BYTES), end };
    this.words = new PagedWords(((TRACKED_BYTES + dataBytes + 4) / 4) * FIELDS);
  }

  tag(register: number, kind: number, origin = 0, detail = 0): void {
    this.kinds[register] = kind;
    this.origins[register] = origin;
    this.details[register] = detail;
  }

  copy(from: number, to: number): void {
    this.tag(to, this.kinds[from], this.origins[from], this.details[from]);
  }

  isPointer(register: number): boolean {
    return this.kinds[register] === ADDRESS || this.kinds[register] === POINTER;
  }

  isStack(address: number): boolean {
    return address >= this.#stack.start && address < this.#stack.end;
  }

  /** Gives a register the tag of the word at an address, and returns its kind. */
  load(address: number, register: number): number {
    const { words } = this;
    const at = this.#indexOf(address);
    if (at < 0) this.tag(register, PLAIN);
    else this.tag(register, words.get(at + KIND), words.get(at + ORIGIN), words.get(at + DETAIL));
    return this.kinds[register];
  }

  store(address: number, kind: number, origin: number, detail: number, depth: number): void {
    const { words } = this;
    const at = this.#indexOf(address);
    if (at < 0) return;
    const [old, oldDepth] = [words.get(at + KIND), words.get(at + DEPTH)];
    const isLive = old !== UNTOUCHED && old !== LEFT_BY_CALL && old !== OVERWRITTEN_WORD;
    words.set(at + KIND, kind);
    words.set(at + ORIGIN, origin);
    words.set(at + DETAIL, detail);
    words.set(at + DEPTH, isLive && oldDepth < depth ? -depth : depth);
  }

  /** Marks the stack words in a range that the call made at `site`, `depth` deep, has stored. */
  abandon({ start, end }: Range, depth: number, site: number): void {
    const { words } = this;
    for (let address = start & ~3; address < end; address += 4) {
      const at = this.#indexOf(address);
      const storedAt = at < 0 ? 0 : words.get(at + DEPTH);
      if (Math.abs(storedAt) !== depth) continue;
      this.store(address, storedAt < 0 ? OVERWRITTEN_WORD : LEFT_BY_CALL, 0, site, 0);
    }
  }

  /** Only the registers' tags can be read afterwards. */
  dispose(): void {
    this.words.dispose();
  }

  #indexOf(address: number): number {
    if (this.isStack(address)) return ((address - this.#stack.start) >>> 2) * FIELDS;
    if (address < this.#data.start || address >= this.#data.end) return -1;
    return ((TRACKED_BYTES + address - this.#data.start) >>> 2) * FIELDS;
  }
}
