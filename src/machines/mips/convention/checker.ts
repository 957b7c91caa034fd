/**
 * Watches a run for breaches of the calling convention. The checker runs only at the end of each
 * basic block, where it checks the next block against register masks, so most instructions cost
 * nothing.
 */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { hasStopped, type Machine } from '../../../core/machine.ts';
import { CallStack } from '../../../debug/call-stack.ts';
import { diagnose, type ProgramState } from '../explain/program-state.ts';
import type { Instruction } from '../instructions/index.ts';
import { isCall, isReturn, may, type RegisterUse } from '../instructions/usage.ts';
import { type Range, within } from '../layout.ts';
import { A0, EXCEPTION_LEVEL, REGISTER_NAMES, SP, STATUS, V0 } from '../registers.ts';
import type { Watcher } from '../watcher.ts';
import { type BasicBlock, blockEnds, readBlock } from './blocks.ts';
import { type Breach, describe } from './findings.ts';
import { CAPACITY, EXCUSED, EXEMPT, FrameNotes, LAST_RETURN, WRITTEN_AT } from './frame-notes.ts';

const maskOf = (names: RegExp): number =>
  REGISTER_NAMES.reduce((mask, name, number) => mask | (Number(names.test(name)) << number), 0);

const TEMPORARIES = maskOf(/^t\d/);
const CALLER_SAVED = maskOf(/^[at]\d/);
const SAVED = maskOf(/^(s\d|gp|sp|fp)/);
/** These calls accept any number in `$a0` as a stream, so it need not have been set. */
const RANDOM_CALLS = [41, 42, 43, 44];
const MAX_FINDINGS = 200;
/** How far below `$sp` a load counts as a stack access. In a compact layout, data lies below. */
const STACK_REACH = 1024;

export interface ConventionFinding {
  readonly diagnostic: Diagnostic;
  /** When it first happened. */
  readonly tick: number;
}

export interface CheckedMachine extends ProgramState, Pick<Machine, 'now' | 'status'> {
  /** The registers that the latest system call read and set. */
  readonly systemCallUse: RegisterUse;
}

export interface CheckerOptions {
  /** The addresses of routines that, with all they call, are not judged. */
  readonly exempt: ReadonlySet<number>;
  onFinding(finding: ConventionFinding): void;
  onCall?(caller: number, callee: number): void;
}

export class ConventionChecker {
  private readonly calls = new CallStack();
  /** How many outer calls have been forgotten. Their returns go unjudged. */
  private forgotten = 0;
  private readonly notes = new FrameNotes(this.calls);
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
  private reported: readonly number[] = Object.freeze([]);
  readonly #machine: CheckedMachine;
  readonly #options: CheckerOptions;
  readonly #ends: ReadonlyMap<number, Instruction>;
  readonly #blocks = new Map<number, BasicBlock>();
  /** The registers as a system call found them. */
  readonly #passed = new Int32Array(32);

  constructor(machine: CheckedMachine, options: CheckerOptions) {
    this.#machine = machine;
    this.#options = options;
    this.#ends = blockEnds(machine.image, machine.memory);
  }

  watcher(): Watcher {
    const { stack } = this.#machine.image.layout;
    return {
      stops: new Set(this.#ends.keys()),
      ranges: [stack],
      load: (address) => this.#loaded(address, stack),
      syscall: () => this.#passed.set(this.#machine.cpu.registers),
      step: (address) => this.#blockEnded(address),
    };
  }

  /** A handler may use the registers as it likes, having interrupted at any point. */
  get #inHandler(): boolean {
    return (this.#machine.cpu.control[STATUS] & EXCEPTION_LEVEL) !== 0;
  }

  /** The entry of the running routine, or 0 outside any call. */
  get #routine(): number {
    return this.calls.top?.target ?? 0;
  }

  /** The call that started the running routine. */
  get #call(): number {
    return this.calls.top?.site ?? 0;
  }

  #blockEnded(address: number): void {
    if (this.#inHandler) return;
    const { pc } = this.#machine.cpu;
    const last = this.#ends.get(address) as Instruction;
    if (may(last, 'syscall')) {
      const { reads, writes } = this.#machine.systemCallUse;
      if (!RANDOM_CALLS.includes(this.#passed[V0])) this.#read(address, reads, this.#passed);
      else this.#read(address, reads & ~(1 << A0), this.#passed);
      this.stale &= ~writes;
    } else if (isCall(last)) {
      if (pc !== address + 4) this.#enter(last.address, address + 4, pc);
    } else if (last.form?.mnemonic === 'jr') this.#leave(last, pc);
    if (!hasStopped(this.#machine)) this.#checkNextBlock(pc);
  }

  /** A stale register has the same value where the block reads it as it has now. */
  #checkNextBlock(start: number): void {
    let block = this.#blocks.get(start);
    if (!block) {
      block = readBlock(start, this.#machine.memory, this.#ends);
      this.#blocks.set(start, block);
    }
    if ((block.reads & this.stale) === 0 && (block.writes & SAVED) === 0) {
      this.stale &= ~block.writes;
      return;
    }
    for (const { address, reads, stores, writes } of block.uses) {
      // Storing a temporary on entry may be saving it for the caller.
      this.#read(address, reads | (stores & ~this.staleOnEntry), this.#machine.cpu.registers);
      this.stale &= ~writes;
      if ((writes & SAVED) === 0) continue;
      this.notes.set(WRITTEN_AT + lowestBit(writes & SAVED), address);
      this.notes.set(EXCUSED, this.notes.get(EXCUSED) & ~(writes & ~(1 << SP)));
    }
  }

  #read(address: number, reads: number, values: Int32Array): void {
    if (this.notes.get(EXEMPT)) return;
    for (let rest = reads & this.stale; rest !== 0; rest &= rest - 1) {
      const register = lowestBit(rest);
      const kind = this.staleOnEntry & (1 << register) ? 'on entry' : 'after call';
      const [value, call] = [values[register], this.staleSince[register]];
      this.#report({ kind, address, routine: this.#routine, register, value, call });
    }
    // One mistake is one finding, however often the value is then used.
    this.stale &= ~reads;
  }

  #enter(call: number, returnsTo: number, entry: number): void {
    const { notes } = this;
    const exempt = notes.get(EXEMPT) !== 0 || this.#options.exempt.has(entry);
    if (!notes.get(EXEMPT)) {
      this.staleBeforeExempt = this.stale;
      this.staleOnEntryBeforeExempt = this.staleOnEntry;
    }
    this.#options.onCall?.(this.#routine, entry);
    const { calls } = this;
    const { registers } = this.#machine.cpu;
    if (calls.depth - this.forgotten === CAPACITY) {
      calls.keepInnermost(CAPACITY / 2);
      this.forgotten += CAPACITY / 2;
    }
    const sp = registers[SP] >>> 0;
    calls.enter({ site: call, target: entry, returnsTo, sp, interrupt: false, made: null });
    notes.begin(registers);
    notes.set(EXEMPT, Number(exempt));
    if (exempt) return;
    this.#markStale(TEMPORARIES, call);
    this.staleOnEntry = TEMPORARIES;
  }

  #leave(jump: Instruction, target: number): void {
    const { notes } = this;
    // Any calls inside the one that returns were never returned from, as when jal serves as a jump.
    if (!this.calls.endInside(({ returnsTo }) => returnsTo === target, CAPACITY)) {
      if (isReturn(jump) && this.calls.top) this.#checkLostReturn(jump.address, target);
      return;
    }
    const { registers } = this.#machine.cpu;
    let changed = 0;
    for (let number = 1; number < 32; number++) {
      if (registers[number] !== notes.get(number)) changed |= 1 << number;
    }
    for (let rest = changed & SAVED & ~notes.get(EXCUSED); rest !== 0; rest &= rest - 1) {
      const register = lowestBit(rest);
      this.#report({
        kind: 'saved',
        address: notes.get(WRITTEN_AT + register) >>> 0 || jump.address,
        routine: this.#routine,
        register,
        before: notes.get(register),
        after: registers[register],
        returnAt: jump.address,
      });
    }
    const [wasExempt, call] = [notes.get(EXEMPT), this.#call];
    this.calls.pop();
    if (!notes.get(EXEMPT)) {
      // What an exempt routine has in fact left alone is as good, or as stale, as it was.
      if (wasExempt)
        [this.stale, this.staleOnEntry] = [this.staleBeforeExempt, this.staleOnEntryBeforeExempt];
      const clobbered = wasExempt ? changed & CALLER_SAVED : CALLER_SAVED;
      this.#markStale(clobbered, call);
      this.staleOnEntry &= ~clobbered;
    }
    notes.set(LAST_RETURN, target);
    notes.set(EXCUSED, notes.get(EXCUSED) | (changed & SAVED));
  }

  /** Any other target may be meant, as after `la $ra, label`, or is a fault in its own right. */
  #checkLostReturn(address: number, target: number): void {
    const { notes } = this;
    if ((target | 0) !== notes.get(LAST_RETURN)) return;
    const overwrittenAt = target - (this.#machine.image.delayedBranching ? 8 : 4);
    const [routine, call] = [this.#routine, this.#call];
    this.#report({ kind: 'return', address, routine, target, call, overwrittenAt });
  }

  #loaded(loaded: number, stack: Range): void {
    const { cpu } = this.#machine;
    const sp = cpu.registers[SP] >>> 0;
    if (loaded >= sp || loaded < sp - STACK_REACH || !within(stack, sp) || this.#inHandler) return;
    this.#report({
      kind: 'below stack',
      address: cpu.pc,
      routine: this.#routine,
      loaded,
      sp,
    });
  }

  #markStale(mask: number, call: number): void {
    this.stale |= mask;
    for (let rest = mask; rest !== 0; rest &= rest - 1) this.staleSince[lowestBit(rest)] = call;
  }

  #report(breach: Breach): void {
    const { image, now } = this.#machine;
    const place = breach.kind === 'saved' ? (breach.routine >>> 0) + 1 : breach.address;
    const key = place * 32 + ('register' in breach ? breach.register : 0);
    if (this.notes.get(EXEMPT) || this.reported.length >= MAX_FINDINGS) return;
    if (this.reported.includes(key)) return;
    this.reported = Object.freeze([...this.reported, key]);
    const diagnostic = diagnose(image, breach.address, describe(image, breach), 'warning');
    this.#options.onFinding({ diagnostic, tick: now });
  }
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}
