/** The rules of the calling convention, which the checker applies to each instruction that runs. */
import { type Calls, EXCUSED, EXEMPT, LAST_RETURN, WRITTEN_AT } from '../checks/calls.ts';
import type { Operation } from '../checks/operation.ts';
import type { MipsImage } from '../image.ts';
import { isReturn, type RegisterUse } from '../instructions/usage.ts';
import { within } from '../layout.ts';
import { lowestBit, registerMask, SP } from '../registers.ts';
import type { Breach } from './findings.ts';

const TEMPORARIES = registerMask(/^t\d/);
const CALLER_SAVED = registerMask(/^[at]\d/);
const SAVED = registerMask(/^(s\d|gp|sp|fp)/);
/** How far below `$sp` a load counts as a stack access. In a compact layout, data lies below. */
const STACK_REACH = 1024;

export interface ConventionRuleOptions {
  /** The addresses of routines that, with all they call, are not judged. */
  readonly exempt: ReadonlySet<number>;
  onCall?(caller: number, callee: number): void;
}

/** Breaches with the same key are one finding. */
type Report = (breach: Breach, key: string) => void;

export class ConventionRules {
  /**
   * Masks of the stale registers, whose values the routine may not rely on, and of those among them
   * that have been stale since the routine was entered.
   */
  private stale = 0;
  private staleOnEntry = 0;
  /** For each register, the call that made it stale. */
  private readonly staleSince = new Int32Array(32);
  /** The two masks as an exempt routine found them. It may hand a stale value back unchanged. */
  private staleBeforeExempt = 0;
  private staleOnEntryBeforeExempt = 0;
  readonly #image: MipsImage;
  readonly #calls: Calls;
  readonly #options: ConventionRuleOptions;
  readonly #onBreach: Report;

  constructor(image: MipsImage, calls: Calls, options: ConventionRuleOptions, onBreach: Report) {
    this.#image = image;
    this.#calls = calls;
    this.#options = options;
    this.#onBreach = onBreach;
  }

  /** A stale register has not been set in this burst, so `before` has its value. */
  ran(operation: Operation, before: Int32Array): void {
    const { address, reads, stores, writes } = operation;
    // Storing a temporary on entry may be saving it for the caller.
    this.#read(address, reads | (stores & ~this.staleOnEntry), before);
    this.stale &= ~writes;
    if (operation.role === 'load') this.#loaded(operation, before);
    if ((writes & SAVED) === 0) return;
    const calls = this.#calls;
    calls.set(WRITTEN_AT + lowestBit(writes & SAVED), address);
    calls.set(EXCUSED, calls.get(EXCUSED) & ~(writes & ~(1 << SP)));
  }

  syscall(address: number, before: Int32Array, { reads, writes }: RegisterUse): void {
    this.#read(address, reads, before);
    this.stale &= ~writes;
  }

  /** Call this at a call, and the function that it gives once the call is the innermost. */
  enter(site: number, entry: number): () => void {
    const calls = this.#calls;
    const exempt = calls.get(EXEMPT) !== 0 || this.#options.exempt.has(entry);
    if (!calls.get(EXEMPT)) {
      this.staleBeforeExempt = this.stale;
      this.staleOnEntryBeforeExempt = this.staleOnEntry;
    }
    this.#options.onCall?.(calls.routine, entry);
    if (!exempt) {
      this.#markStale(TEMPORARIES, site);
      this.staleOnEntry = TEMPORARIES;
    }
    return () => calls.set(EXEMPT, Number(exempt));
  }

  /** Call this at a return, and the function that it gives once the call has been popped. */
  leave(jump: Operation, changed: number, registers: Int32Array): () => void {
    const calls = this.#calls;
    for (let rest = changed & SAVED & ~calls.get(EXCUSED); rest !== 0; rest &= rest - 1) {
      const register = lowestBit(rest);
      this.#report({
        kind: 'saved',
        address: calls.get(WRITTEN_AT + register) >>> 0 || jump.address,
        routine: calls.routine,
        register,
        before: calls.get(register),
        after: registers[register],
        returnAt: jump.address,
      });
    }
    const [wasExempt, site] = [calls.get(EXEMPT), calls.top?.site ?? 0];
    return () => {
      calls.set(EXCUSED, calls.get(EXCUSED) | (changed & SAVED));
      if (calls.get(EXEMPT)) return;
      // What an exempt routine has in fact left alone is as good, or as stale, as it was.
      if (wasExempt) {
        [this.stale, this.staleOnEntry] = [this.staleBeforeExempt, this.staleOnEntryBeforeExempt];
      }
      const clobbered = wasExempt ? changed & CALLER_SAVED : CALLER_SAVED;
      this.#markStale(clobbered, site);
      this.staleOnEntry &= ~clobbered;
    };
  }

  /**
   * A jump through a register has gone somewhere that no call returns to. Any target but the
   * routine's own last call may be meant, as after `la $ra, label`, or is a fault in its own right.
   */
  jumped({ instruction, address }: Operation, target: number): void {
    const calls = this.#calls;
    if (!isReturn(instruction) || !calls.top || (target | 0) !== calls.get(LAST_RETURN)) return;
    const overwrittenAt = target - (this.#image.delayedBranching ? 8 : 4);
    const { routine, top } = calls;
    this.#report({ kind: 'return', address, routine, target, call: top.site, overwrittenAt });
  }

  #read(address: number, reads: number, values: Int32Array): void {
    if ((reads & this.stale) === 0 || this.#calls.get(EXEMPT)) return;
    for (let rest = reads & this.stale; rest !== 0; rest &= rest - 1) {
      const register = lowestBit(rest);
      const kind = this.staleOnEntry & (1 << register) ? 'on entry' : 'after call';
      const [value, call] = [values[register], this.staleSince[register]];
      this.#report({ kind, address, routine: this.#calls.routine, register, value, call });
    }
    // One mistake is one finding, however often the value is then used.
    this.stale &= ~reads;
  }

  #loaded({ address, base, offset }: Operation, before: Int32Array): void {
    const [loaded, sp] = [(before[base] + offset) >>> 0, before[SP] >>> 0];
    const { stack } = this.#image.layout;
    if (loaded >= sp || loaded < sp - STACK_REACH) return;
    if (!within(stack, sp) || !within(stack, loaded)) return;
    this.#report({ kind: 'below stack', address, routine: this.#calls.routine, loaded, sp });
  }

  #markStale(mask: number, call: number): void {
    this.stale |= mask;
    for (let rest = mask; rest !== 0; rest &= rest - 1) this.staleSince[lowestBit(rest)] = call;
  }

  #report(breach: Breach): void {
    if (this.#calls.get(EXEMPT)) return;
    const place = breach.kind === 'saved' ? `in ${breach.routine}` : breach.address;
    this.#onBreach(breach, `${place} ${'register' in breach ? breach.register : ''}`);
  }
}
