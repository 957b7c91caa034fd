/**
 * Follows values through registers and memory, and reports the use of one that is unset or was
 * clobbered.
 */
import type { MipsImage } from '../image.ts';
import { A0, AT, lowestBit, RA, registerMask, SP } from '../registers.ts';
import { type Calls, FRAME_BYTES, INPUTS, OWN, UNREAD } from './calls.ts';
import type { DataLabels } from './data-labels.ts';
import type { Mistake } from './mistakes.ts';
import type { Operation } from './operation.ts';
import {
  ADDRESS,
  CHANGED_BY_CALL,
  LEFT_BY_CALL,
  OVERWRITTEN_AT,
  OVERWRITTEN_WORD,
  PLAIN,
  POINTER,
  Shadow,
  UNSET_REGISTER,
  UNSET_WORD,
  UNTOUCHED,
} from './shadow.ts';

const KEPT_ACROSS_CALLS = registerMask(/^[ats]\d/);

export interface ValueContext {
  readonly image: MipsImage;
  readonly calls: Calls;
  readonly labels: DataLabels;
  report(mistake: Mistake): void;
}

export class ValueTracker {
  readonly shadow: Shadow;
  /** For each integer register, the instruction that last set it. */
  readonly setAt = new Int32Array(32);
  /** The stack from here up was filled before the checks began. */
  readonly #filledFrom: number;
  readonly #context: ValueContext;

  constructor(context: ValueContext, unset: Iterable<number>, filledFrom: number) {
    this.#context = context;
    this.#filledFrom = filledFrom;
    this.shadow = new Shadow(context.image);
    for (const register of unset) this.shadow.tag(register, UNSET_REGISTER, 0, register);
  }

  /** Takes an operation that has run. `accessed` is the address of a load or store. */
  follow(operation: Operation, accessed: number, sp: number): void {
    const { shadow } = this;
    const { address, role, sources, targets, label } = operation;
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      if (shadow.kinds[source] >= UNSET_REGISTER && !this.#isHarmless(operation, source)) {
        this.use(address, source);
      }
    }
    this.noteUse(operation.reads | operation.stores, operation.writes, address);
    if (operation.overwritesAt) shadow.tag(AT, OVERWRITTEN_AT, address);
    if (role === 'store') this.#store(operation, accessed);
    if (role === 'multiply' || role === 'divide') {
      for (const source of sources) this.useAsNumber(address, source);
    }
    if (targets.length === 0) return;
    const target = targets[0];
    if (role === 'load') this.#load(operation, accessed, sp, target);
    else if (label)
      shadow.tag(target, sources.length > 0 ? POINTER : ADDRESS, address, label.index);
    else if (role === 'copy' && sources.length > 0) this.#copy(sources[0], target, address);
    else if (role === 'add' || role === 'subtract') this.#movePointer(operation, target);
    else shadow.tag(target, PLAIN);
    for (let i = 1; i < targets.length; i++) shadow.tag(targets[i], PLAIN);
  }

  /** Reports a bad value. One mistake is one warning, however often the value is then used. */
  use(address: number, register: number): void {
    const { kinds, origins, details } = this.shadow;
    const [cause, origin, detail] = [kinds[register], origins[register], details[register]];
    if (cause < UNSET_REGISTER) return;
    this.#context.report({ kind: 'bad value', address, register, cause, origin, detail });
    this.shadow.tag(register, PLAIN);
    if (cause === UNSET_REGISTER && kinds[detail] === cause && details[detail] === detail) {
      this.shadow.tag(detail, PLAIN);
    }
  }

  useAsNumber(address: number, register: number): void {
    const { kinds, origins, details } = this.shadow;
    if (kinds[register] !== ADDRESS) return;
    const [label, origin] = [this.#context.labels.all[details[register]], origins[register]];
    this.#context.report({ kind: 'address as number', address, register, label, origin });
  }

  /** Notes which integer registers the running routine reads and sets. */
  noteUse(reads: number, writes: number, address: number): void {
    const { calls } = this.#context;
    const own = calls.get(OWN);
    if (reads & ~own) calls.set(INPUTS, calls.get(INPUTS) | (reads & ~own));
    if (writes & ~own) calls.set(OWN, own | writes);
    calls.set(UNREAD, (calls.get(UNREAD) & ~reads) | writes);
    if (writes !== 0) this.setAt[lowestBit(writes)] = address;
  }

  /** A word has been stored by a system call, or by a debugger. */
  fill(address: number): void {
    this.shadow.store(address, PLAIN, 0, 0, 0);
  }

  /** Call this as a routine returns, and the function that it gives once its call has been popped. */
  leave(changed: number, sp: number): () => void {
    const { calls } = this.#context;
    const { site = 0, sp: spAtCall = 0 } = calls.top ?? {};
    const frame = { start: spAtCall - calls.get(FRAME_BYTES), end: Math.min(sp, spAtCall) };
    this.shadow.abandon(frame, calls.depth, site);
    const [inputs, results] = [calls.get(INPUTS), calls.get(UNREAD)];
    return () => {
      // Many programs pass values and results in any register. So a change counts only if the
      // routine took no notice of the old value, and either that value was never used or the new
      // one was just the routine's scratch work.
      const [own, unread] = [calls.get(OWN), calls.get(UNREAD)];
      const lost = changed & own & ~inputs & KEPT_ACROSS_CALLS & (unread | ~results);
      for (let rest = lost; rest !== 0; rest &= rest - 1) {
        const register = lowestBit(rest);
        this.shadow.tag(register, CHANGED_BY_CALL, this.setAt[register], site);
      }
      calls.set(INPUTS, calls.get(INPUTS) | (inputs & ~own));
      calls.set(OWN, own & ~changed);
      calls.set(UNREAD, (unread & ~inputs & ~changed) | (results & changed));
    };
  }

  /** A copy of an unset value may be a save, and a program may test `$a0` for its arguments. */
  #isHarmless({ role }: Operation, register: number): boolean {
    const kind = this.shadow.kinds[register];
    if (role === 'copy') return kind !== CHANGED_BY_CALL && kind !== OVERWRITTEN_AT;
    if (kind !== UNSET_REGISTER) return false;
    const from = this.shadow.details[register];
    // The fault that follows a return to nowhere has its own explanation.
    return (
      (from === A0 && (role === 'branch' || role === 'compare')) ||
      (from === RA && role === 'jumpRegister')
    );
  }

  #copy(from: number, to: number, address: number): void {
    const { shadow } = this;
    shadow.copy(from, to);
    if (shadow.kinds[to] === UNSET_REGISTER) shadow.origins[to] ||= address;
  }

  #movePointer({ address, role, sources, instruction }: Operation, target: number): void {
    const { shadow } = this;
    const first = sources.length > 0 && shadow.isPointer(sources[0]);
    const second = sources.length > 1 && shadow.isPointer(sources[1]);
    if (role === 'add' && first && second && shadow.kinds[sources[1]] === ADDRESS) {
      this.useAsNumber(address, sources[0]);
    }
    const pointer = sources[first ? 0 : 1];
    const isSubtracted = role === 'subtract' && pointer === ((instruction.word >>> 16) & 31);
    if (first === second || isSubtracted) shadow.tag(target, PLAIN);
    else shadow.tag(target, POINTER, shadow.origins[pointer], shadow.details[pointer]);
  }

  #load({ address, size }: Operation, accessed: number, sp: number, target: number): void {
    const { shadow } = this;
    const kind = shadow.load(accessed, target);
    const isFresh = shadow.origins[target] === 0;
    // Some programs keep variables below `$sp`, which routines set for each other.
    if (kind === LEFT_BY_CALL && isFresh && accessed < sp) shadow.tag(target, PLAIN);
    else if (kind === LEFT_BY_CALL || kind === OVERWRITTEN_WORD) shadow.origins[target] ||= address;
    else if (kind !== UNTOUCHED) {
      if (size < 4 && kind < UNSET_REGISTER) shadow.tag(target, PLAIN);
      // Loading a register that was saved unset makes it just what it was.
      else if (kind === UNSET_REGISTER && shadow.details[target] === target)
        shadow.origins[target] = 0;
    } else if (shadow.isStack(accessed) && accessed < this.#filledFrom) {
      shadow.tag(target, UNSET_WORD, address, accessed);
    } else {
      const label = size === 4 ? this.#context.labels.pointerAt(accessed) : undefined;
      if (label) shadow.tag(target, POINTER, address, label.index);
      else shadow.tag(target, PLAIN);
    }
  }

  #store({ address, stored, size, base }: Operation, accessed: number): void {
    const { shadow } = this;
    const { calls } = this.#context;
    const isStack = shadow.isStack(accessed);
    if (!isStack && base !== SP && shadow.kinds[stored] >= CHANGED_BY_CALL)
      this.use(address, stored);
    // One unset byte does not spoil its neighbours.
    const kind = size < 4 ? PLAIN : shadow.kinds[stored];
    const origin = shadow.origins[stored] || (kind === UNSET_REGISTER ? address : 0);
    const below = isStack && calls.top ? calls.top.sp - accessed : 0;
    const depth = below > 0 ? calls.depth : 0;
    shadow.store(accessed, kind, origin, shadow.details[stored], depth);
    if (size === 8) shadow.store(accessed + 4, PLAIN, 0, 0, depth);
    if (below > calls.get(FRAME_BYTES)) calls.set(FRAME_BYTES, below);
    if (isStack && stored < 32) calls.set(UNREAD, calls.get(UNREAD) & ~(1 << stored));
  }
}
