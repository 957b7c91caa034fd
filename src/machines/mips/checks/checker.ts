/**
 * This folder finds mistakes that do not stop a program. The checker has the machine run in short
 * bursts, and after each it takes the instructions that ran through two sets of rules: those for
 * silent mistakes, here, and those of the calling convention. It only looks, so it changes no run.
 */

import type { Advice, Diagnostic } from '../../../core/diagnostic.ts';
import type { Input } from '../../../core/input.ts';
import type { Machine } from '../../../core/machine.ts';
import { WarnOnce } from '../../../core/warn-once.ts';
import { type Breach, describe } from '../convention/findings.ts';
import { type ConventionRuleOptions, ConventionRules } from '../convention/rules.ts';
import { diagnose, type MipsProgramState } from '../explain/program-state.ts';
import { BANK_NUMBERS, type RegisterUse } from '../instructions/usage.ts';
import { A0, EXCEPTION_LEVEL, lowestBit, RA, SP, STATUS, V0 } from '../registers.ts';
import { type Bursts, burstsOf, type CheckedBurst } from './bursts.ts';
import { Calls, LAST_RETURN } from './calls.ts';
import { handlesDevices, keyboardInterrupts } from './keyboard.ts';
import { describeMistake, type Mistake } from './mistakes.ts';
import type { Operation } from './operation.ts';
import { type MistakeOptions, MistakeRules, type Transfer } from './rules.ts';
import { PLAIN } from './shadow.ts';

const MAX_FINDINGS = { mistakes: 30, convention: 200 };
/** These calls accept any number in `$a0` as a stream, so it need not have been set. */
const RANDOM_CALLS = [40, 41, 42, 43, 44];
/** A key that comes sooner may have beaten the code that enables interrupts. */
const START_UP_INSTRUCTIONS = 10_000;

/** A loop that waits has fewer bursts than this. */
const MOST_JUDGED = 32;

export interface Finding {
  readonly diagnostic: Diagnostic;
  /** When it first happened. */
  readonly tick: number;
  readonly cause: Mistake | Breach;
}

export interface CheckedMachine extends MipsProgramState, Pick<Machine, 'now'> {
  readonly instructions: number;
  readonly selfModifying: boolean;
  /** The registers that the latest system call read and set. */
  readonly systemCallUse: RegisterUse;
}

export interface CheckerOptions {
  readonly mistakes?: MistakeOptions;
  readonly convention?: ConventionRuleOptions;
  /** The checks end once the machine has run this many instructions. */
  readonly instructions?: number;
  /** Lets the machine skip waits that make no call. It suits the convention's rules alone. */
  readonly skipsWaits?: boolean;
  onFinding?(finding: Finding): void;
}

export class Checker {
  findings: readonly Finding[] = Object.freeze([]);
  readonly mistakes: MistakeRules | null = null;
  private readonly convention: ConventionRules | null = null;
  private readonly calls = new Calls();
  private readonly warned = {
    mistakes: new WarnOnce(MAX_FINDINGS.mistakes),
    convention: new WarnOnce(MAX_FINDINGS.convention),
  };
  /** The address of a call or return whose delay slot is still to run, or 0. */
  private delayedJump = 0;
  private keyboardHasInterrupted = false;
  readonly #machine: CheckedMachine;
  readonly #options: CheckerOptions;
  readonly #until: number;
  readonly #bursts: Bursts;
  // The burst under way, with what it found as it started.
  #burst: CheckedBurst = { operations: [], later: [] };
  readonly #before = new Int32Array(32);
  #inHandler = false;
  #transfers: Transfer[] = [];
  #tick = 0;
  /** With `skipsWaits`, the bursts that have run whole since the latest call or return. */
  #judged: CheckedBurst[] = [];

  constructor(machine: CheckedMachine, options: CheckerOptions) {
    const { image } = machine;
    const { calls } = this;
    this.#machine = machine;
    this.#options = options;
    this.#until = options.instructions ?? Number.POSITIVE_INFINITY;
    this.#bursts = burstsOf(image);
    if (options.mistakes) {
      const report = (mistake: Mistake): void =>
        this.#report('mistakes', mistake, mistakeKey(mistake), () =>
          describeMistake(image, mistake),
        );
      const context = { image, calls, labels: this.#bursts.labels, report };
      this.mistakes = new MistakeRules(machine, context, options.mistakes);
    }
    if (options.convention) {
      this.convention = new ConventionRules(image, calls, options.convention, (breach, key) => {
        this.#report('convention', breach, key, () => describe(image, breach));
        // The other rules need not say it again.
        if ('value' in breach) this.mistakes?.values.shadow.tag(breach.register, PLAIN);
      });
    }
  }

  get isActive(): boolean {
    return this.#machine.instructions < this.#until;
  }

  get skipsWaits(): boolean {
    return this.#options.skipsWaits === true;
  }

  /** Prepares for a burst from the pc, and gives its greatest length. This changes no state. */
  plan(): number {
    const { cpu, memory, instructions, selfModifying, now } = this.#machine;
    const isSingle = selfModifying || cpu.delayed;
    this.#burst = isSingle
      ? this.#bursts.single(cpu.pc, memory)
      : this.#bursts.from(cpu.pc, memory);
    this.#before.set(cpu.registers);
    this.#inHandler = (cpu.control[STATUS] & EXCEPTION_LEVEL) !== 0;
    this.#tick = now;
    if (this.#transfers.length > 0) this.#transfers = [];
    return Math.min(Math.max(1, this.#burst.operations.length), this.#until - instructions);
  }

  /** A system call has loaded or stored a byte. */
  transferred(access: Transfer['access'], address: number): void {
    const last = this.#transfers.at(-1);
    if (last?.access === access && last.end === address) last.end++;
    else this.#transfers.push({ access, start: address, end: address + 1 });
  }

  /** Judges the first `count` instructions of the planned burst, which have run. */
  ran(count: number): void {
    const { mistakes, convention } = this;
    const { operations, later } = this.#burst;
    const before = this.#before;
    const end = Math.min(count, operations.length);
    if (this.skipsWaits && end === operations.length) this.#remember(this.#burst);
    for (let i = 0; i < end; i++, this.#tick++) {
      const operation = operations[i];
      for (let rest = later[i]; rest !== 0; rest &= rest - 1) {
        before[lowestBit(rest)] = this.#machine.cpu.registers[lowestBit(rest)];
      }
      // A handler may use the registers as it likes, having interrupted at any point.
      if (!this.#inHandler) convention?.ran(operation, before);
      mistakes?.ran(operation, before);
      if (operation.role === 'syscall') this.#syscall(operation.address);
      if (!this.#inHandler && i === end - 1) this.#followJump(operation);
    }
  }

  /**
   * Whether an instruction has been checked since the last call or return, and so may be skipped.
   * Only a call or a return makes a register stale, so the convention's rules would find nothing
   * new in it.
   */
  hasJudged(address: number): boolean {
    return this.#judged.some(({ operations }) =>
      operations.some((each) => each.address === address),
    );
  }

  /** Takes an input, before the machine does. */
  input(input: Input): void {
    const machine = this.#machine;
    const values = this.mistakes?.values;
    if (!values) return;
    if (input.type === 'edit') {
      const { space, address, size } = input;
      if (space in BANK_NUMBERS) values.shadow.tag(BANK_NUMBERS[space] + address, PLAIN);
      else if (space === 'pc') this.mistakes?.called();
      else if (space === 'memory') for (let i = 0; i < size; i += 4) values.fill(address + i);
    } else if (input.type === 'press' && !this.keyboardHasInterrupted) {
      this.keyboardHasInterrupted = keyboardInterrupts(machine);
      if (this.keyboardHasInterrupted || machine.instructions < START_UP_INSTRUCTIONS) return;
      if (!handlesDevices(machine)) return;
      const { image, now } = machine;
      const mistake = {
        kind: 'keyboard interrupt',
        address: image.layout.exceptionHandler,
      } as const;
      [this.#tick, this.#inHandler] = [now, false];
      this.#report('mistakes', mistake, mistake.kind, () => describeMistake(image, mistake));
    }
  }

  /** Takes the routine at the pc as just called, for a grader that has jumped to it. */
  enterRoutine(): void {
    const { pc, registers } = this.#machine.cpu;
    this.#enter(pc, registers[RA] >>> 0, pc);
  }

  /** Ends the checks for good. The findings and the registers' tags can still be read. */
  dispose(): void {
    this.calls.dispose();
    this.mistakes?.values.shadow.dispose();
  }

  #remember(burst: CheckedBurst): void {
    if (this.#inHandler || this.#machine.selfModifying || this.#judged.includes(burst)) return;
    if (this.#judged.length === MOST_JUDGED) this.#judged.shift();
    this.#judged.push(burst);
  }

  #syscall(address: number): void {
    const before = this.#before;
    const { reads, writes } = this.#machine.systemCallUse;
    const use = { reads: RANDOM_CALLS.includes(before[V0]) ? reads & ~(1 << A0) : reads, writes };
    if (!this.#inHandler) this.convention?.syscall(address, before, use);
    this.mistakes?.syscall(address, before, use, this.#transfers);
  }

  #followJump(last: Operation): void {
    const { image, cpu, memory } = this.#machine;
    const isJump = last.role === 'call' || last.role === 'jumpRegister';
    let jump = isJump ? last : undefined;
    if (image.delayedBranching) {
      [jump] = this.delayedJump ? this.#bursts.single(this.delayedJump, memory).operations : [];
      this.delayedJump = isJump ? last.address : 0;
    }
    if (jump?.role === 'jumpRegister') this.#leave(jump, cpu.pc);
    else if (jump && cpu.pc !== last.address + 4)
      this.#enter(jump.address, last.address + 4, cpu.pc);
  }

  #enter(site: number, returnsTo: number, entry: number): void {
    this.#judged = [];
    const entered = this.convention?.enter(site, entry);
    this.calls.enter(site, returnsTo, entry, this.#machine.cpu.registers);
    entered?.();
    this.mistakes?.called();
  }

  #leave(jump: Operation, target: number): void {
    const { calls, mistakes, convention } = this;
    const { registers } = this.#machine.cpu;
    this.#judged = [];
    if (!calls.unwindTo(target)) {
      convention?.jumped(jump, target);
      mistakes?.jumped(jump, target);
      return;
    }
    const changed = calls.changed(registers);
    const afterConvention = convention?.leave(jump, changed, registers);
    const afterValues = mistakes?.values.leave(changed, registers[SP] >>> 0);
    calls.pop();
    afterConvention?.();
    afterValues?.();
    calls.set(LAST_RETURN, target);
  }

  #report(
    rules: keyof typeof MAX_FINDINGS,
    cause: Finding['cause'],
    key: string,
    advice: () => Advice,
  ): void {
    if (this.#inHandler || !this.warned[rules].isFirst(key)) return;
    const diagnostic = diagnose(this.#machine.image, cause.address, advice(), 'warning');
    const finding = Object.freeze({ diagnostic, tick: this.#tick, cause });
    this.findings = Object.freeze([...this.findings, finding]);
    this.#options.onFinding?.(finding);
  }
}

/** What makes two mistakes the same one, to be reported once. */
function mistakeKey(mistake: Mistake): string {
  const { kind, address } = mistake;
  if (kind === 'Digital Lab Sim') return kind;
  if (kind === 'overrun') return `${kind} ${mistake.access} ${mistake.label.index}`;
  if (kind === 'bad value' && mistake.origin) return `${kind} ${mistake.origin} ${mistake.detail}`;
  return `${kind} ${address} ${'register' in mistake ? mistake.register : ''}`;
}
