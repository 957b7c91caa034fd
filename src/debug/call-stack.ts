import type { RunPosition } from './run.ts';

/** A call that has not returned. It never changes, so stacks of different moments share it. */
export interface Activation {
  /** The call, or the instruction that an interrupt came before. */
  readonly site: number;
  /** The function's entry, or null where the call was not watched. */
  readonly target: number | null;
  readonly returnsTo: number;
  readonly sp: number;
  readonly interrupt: boolean;
  /** When it was made. Null for a call that was found by unwinding. */
  readonly made: RunPosition | null;
  readonly outer: Activation | null;
}

/** How far down a return looks for its call, so that deep recursion stays quick. */
const MAX_SEARCH_DEPTH = 64;

/**
 * The calls under way, kept by watching calls and returns, so it does not trust the program's own
 * stack. It can be part of a machine's state.
 */
export class CallStack {
  top: Activation | null = null;
  /** The depth counts from wherever watching began, so only differences mean anything. */
  depth = 0;
  /** The stack is complete: no outer call is missing from it. */
  whole = true;
  /** Called for a return that matches no call. */
  onUnmatchedReturn?: (from: number, to: number) => void;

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
    this.top = Object.freeze({ site, target, returnsTo, sp, interrupt, made, outer: this.top });
    this.depth++;
  }

  /** Enters a call. It first ends any call from the same site that was left without a return. */
  reenter(call: Omit<Activation, 'outer'>): void {
    const { site, sp, interrupt } = call;
    this.end((each) => each.site === site && !(each.sp > sp) && each.interrupt === interrupt);
    this.enter(call);
  }

  /** Handles a jump through a register, which is a return if it goes back to a call under way. */
  leave(from: number, to: number): void {
    if (!this.end(({ returnsTo }) => returnsTo === to)) this.onUnmatchedReturn?.(from, to);
  }

  /**
   * Ends the innermost call that passes a test, with all calls inside it. Says whether there was
   * one.
   */
  end(fits: (call: Activation) => boolean, reach = MAX_SEARCH_DEPTH): boolean {
    const isFound = this.endInside(fits, reach);
    if (isFound) this.pop();
    return isFound;
  }

  /** Like `end`, but leaves the matching call on top of the stack. */
  endInside(fits: (call: Activation) => boolean, reach = MAX_SEARCH_DEPTH): boolean {
    let each = this.top;
    for (let ended = 0; each && ended < reach; ended++, each = each.outer) {
      if (!fits(each)) continue;
      this.top = each;
      this.depth -= ended;
      return true;
    }
    return false;
  }

  pop(): void {
    this.top = this.top?.outer ?? null;
    this.depth--;
  }

  /** Forgets the outer calls, which bounds the memory that endless recursion takes. */
  keepInnermost(count: number): void {
    const kept = this.list(count);
    [this.top, this.depth, this.whole] = [null, this.depth - kept.length, false];
    for (const call of kept.reverse()) this.enter(call);
  }
}
