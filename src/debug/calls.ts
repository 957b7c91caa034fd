import type { Moment } from './run.ts';

/** A call that has not come back. It never changes, so stacks of different moments share it. */
export interface Activation {
  /** The call, or the instruction that an interrupt came before. */
  readonly site: number;
  /** Where it went, if it was seen to. */
  readonly target: number | null;
  readonly returnsTo: number;
  readonly sp: number;
  readonly interrupt: boolean;
  /** When it was made. Null for one that was worked out from the stack. */
  readonly made: Moment | null;
  readonly outer: Activation | null;
}

/** How far down a return looks for its call, so that deep recursion stays quick. */
const REACH = 64;

/** The calls under way, as a CPU's `watchCalls` keeps them. It does not trust the program's stack. */
export class CallStack {
  top: Activation | null = null;
  /** It counts from wherever watching began, so only differences mean anything. */
  depth = 0;
  /** No call lies below those that it holds. */
  whole = true;
  /** Hears of a return that matches no call. */
  stray?: (from: number, to: number) => void;

  copy(): CallStack {
    return Object.assign(new CallStack(), { top: this.top, depth: this.depth, whole: this.whole });
  }

  /** Innermost first. */
  list(most = Number.POSITIVE_INFINITY): Activation[] {
    const list: Activation[] = [];
    for (let each = this.top; each && list.length < most; each = each.outer) list.push(each);
    return list;
  }

  enter(call: Omit<Activation, 'outer'>): void {
    const { site, target, returnsTo, sp, interrupt, made } = call;
    this.top = { site, target, returnsTo, sp, interrupt, made, outer: this.top };
    this.depth++;
  }

  /** A jump that may be a return. */
  leave(from: number, to: number): void {
    if (!this.end(({ returnsTo }) => returnsTo === to)) this.stray?.(from, to);
  }

  /** Ends the innermost call that fits, with all inside it, and says whether there was one. */
  end(fits: (call: Activation) => boolean, reach = REACH): boolean {
    let each = this.top;
    for (let ended = 1; each && ended <= reach; ended++, each = each.outer) {
      if (!fits(each)) continue;
      this.top = each.outer;
      this.depth -= ended;
      return true;
    }
    return false;
  }
}
