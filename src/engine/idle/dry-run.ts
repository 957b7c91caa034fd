/**
 * Runs instructions without changing the machine. Its values are intervals, so that one pass through
 * a loop can stand for many iterations. It gives up unless every branch and address is the same in all.
 */
import type { Range } from '../../core/ranges.ts';
import { INSTRUCTION_BYTES, type Instruction } from '../architecture.ts';
import type { Counter } from '../bus.ts';
import type { EngineContext } from '../context.ts';
import type { Register } from '../language.ts';
import { storeAccess } from '../layout.ts';
import { specialize } from '../specialize.ts';
import { successorsOf } from '../successors.ts';
import {
  type Action,
  actionOf,
  constantOf,
  type Evaluation,
  giveUp,
  locationOf,
  UNDECIDED,
} from './evaluate.ts';
import { exactly, type Interval, truncate } from './intervals.ts';
import type { Iterations } from './iterations.ts';
import { type Overlay, UNPREDICTABLE } from './overlay.ts';

/** What a predicted call may do. Its registers must have constant indexes. */
export interface CallState {
  /** The unsigned value. The prediction is given up if that differs between iterations. */
  read(register: Register): bigint;
  write(register: Register, value: Counter): void;
  /** The next instruction starts no sooner than this many ticks after this one did. */
  sleep(ticks: number): void;
}

/**
 * Says what a `call` effect would do, if that is no more than to read the time or to sleep. Returns
 * its result, or true if it has none, or false if it does anything else.
 */
export type PredictCall = (name: string, operands: bigint[], state: CallState) => Counter | boolean;

export interface Position {
  readonly pc: number;
  /** The tick of the instruction there. */
  readonly tick: number;
  readonly overlay: Overlay;
}

/** An instruction, ready for dry runs. */
interface Step {
  readonly act: Action;
  readonly jumps: boolean;
  /** Where it jumps back to, as a loop does. */
  readonly header: number | undefined;
}

const STEPS = new WeakMap<Instruction, Step>();

function stepOf(instruction: Instruction): Step {
  let step = STEPS.get(instruction);
  if (!step) {
    const { jumps, target, returnsTo } = successorsOf(instruction);
    const loops = target !== undefined && target <= instruction.address && returnsTo === undefined;
    step = { act: actionOf(specialize(instruction)), jumps, header: loops ? target : undefined };
    STEPS.set(instruction, step);
  }
  return step;
}

/** What the dry runs of one machine share. */
export interface DryRunner {
  readonly context: EngineContext;
  readonly predictCall: PredictCall | undefined;
  /** The present search's limit on which instructions it may run. */
  maySkip: ((address: number) => boolean) | undefined;
  /** How many instructions have been dry-run. */
  cost: number;
}

export class DryRun implements Position, Evaluation, CallState {
  pc: number;
  tick: number;
  readonly overlay: Overlay;
  instructions = 0;
  /** The accesses and calls that a real run would have made on the slow path. */
  callOuts = 0;
  /** The tick on which the latest sleep ended. */
  wokeAt: number | undefined;
  readonly #runner: DryRunner;
  readonly #context: EngineContext;
  /** As a burst does, a dry run stays in one executable range. */
  readonly #range: Range;
  /** The iterations that this run stands for, or undefined if it runs on constants. */
  readonly #iterations: Iterations | undefined;
  readonly temporaries: Evaluation['temporaries'] = [];
  jump: number | undefined;

  constructor(runner: DryRunner, from: Position, iterations?: Iterations) {
    this.#runner = runner;
    this.#context = runner.context;
    this.#iterations = iterations;
    this.#range = runner.context.codeRangeAt(from.pc) ?? { start: 0, end: 0 };
    this.pc = from.pc;
    this.tick = from.tick;
    this.overlay = from.overlay.fork();
  }

  /** It has met a test that it cannot decide, and so can go no further. */
  get isUndecided(): boolean {
    return this.jump === UNDECIDED;
  }

  /** Another dry run, from this one's pc until it is back there. Undefined if it does not get there. */
  iterate(
    overlay: Overlay,
    tick: number,
    longest: number,
    iterations?: Iterations,
  ): DryRun | undefined {
    const run = new DryRun(this.#runner, { pc: this.pc, tick, overlay }, iterations);
    do {
      if (run.instructions >= longest || run.isUndecided) return undefined;
    } while (!run.step() || run.pc !== this.pc);
    return run;
  }

  /** Runs an instruction, with its delay slot. Returns whether it jumped back, as a loop does. */
  step(): boolean {
    const { architecture } = this.#context;
    const address = this.pc;
    const step = this.#execute(address);
    const target = this.jump;
    if (target === UNDECIDED) return false;
    let last = address;
    if (target !== undefined && architecture.delaySlots) {
      last += INSTRUCTION_BYTES;
      if (this.#execute(last).jumps || this.isUndecided) throw UNPREDICTABLE;
    }
    this.pc = target ?? address + INSTRUCTION_BYTES;
    const endsBurst = architecture.endsBurstAtSelfJump && target === last;
    if (endsBurst || this.pc < this.#range.start || this.pc >= this.#range.end) throw UNPREDICTABLE;
    return this.pc === step.header;
  }

  #execute(address: number): Step {
    const { code, ram } = this.#context;
    // Code that has never run is no loop yet. Decoding it here could also miss a store by the skip.
    const instruction = code.decodedAt(address);
    const segment = ram.segmentAt(address);
    const changed =
      segment &&
      this.overlay.covers({ offset: address + segment.shift, size: INSTRUCTION_BYTES, address });
    const stops = code.stops.size > 0 && code.stops.has(address);
    if (!instruction?.form || changed || stops) throw UNPREDICTABLE;
    if (this.#runner.maySkip?.(address) === false) throw UNPREDICTABLE;
    const step = stepOf(instruction);
    this.jump = undefined;
    this.#runner.cost++;
    step.act(this);
    this.instructions++;
    this.tick = Math.max(this.tick + 1, this.wokeAt ?? 0);
    return step;
  }

  load(address: number, size: number): Interval {
    const { ram, memory } = this.#context;
    if (address % size !== 0) throw UNPREDICTABLE;
    for (const hook of memory.hooksAt('load', address, size)) {
      if (!hook.hasNoEffect?.(address)) throw UNPREDICTABLE;
      this.callOuts++;
    }
    const segment = ram.segmentAt(address);
    if (segment && address + size <= segment.end) {
      return this.overlay.read({ offset: address + segment.shift, size, address });
    }
    // Compiled code reads a free-running counter without a call.
    if (!memory.isCounter(address)) this.callOuts++;
    const counter = size <= 4 ? memory.predict(address, size) : undefined;
    if (!counter) throw UNPREDICTABLE;
    return this.#reading(counter, size);
  }

  store(address: number, size: number, stored: Interval): void {
    const { ram, memory, code } = this.#context;
    let value = truncate(stored, 8 * size);
    const segment = ram.segmentAt(address);
    if (address % size !== 0) throw UNPREDICTABLE;
    if (!segment) {
      const isHooked = size > 4 || memory.hooksAt(storeAccess(size), address, size).length > 0;
      if (isHooked || !memory.ignores(address, size, Number(constantOf(value))))
        throw UNPREDICTABLE;
      this.callOuts++;
      return;
    }
    if (address + size > segment.end) throw UNPREDICTABLE;
    if (code.holds(address) || code.holds(address + size - 1)) throw UNPREDICTABLE;
    const location = { offset: address + segment.shift, size, address };
    const hooks = memory.hooksAt(storeAccess(size), address, size);
    this.callOuts += hooks.length;
    for (const { hasNoEffect, predictStore } of hooks) {
      if (!hasNoEffect?.(address)) throw UNPREDICTABLE;
      if (predictStore)
        value = exactly(BigInt(predictStore(address, size, Number(constantOf(value)))));
    }
    // A hook's `hasNoEffect` goes by the real memory, so memory that the board reads must not change.
    const boardReadsIt = hooks.length > 0 || segment.untracked;
    if (boardReadsIt && constantOf(value) !== this.overlay.real(location)) throw UNPREDICTABLE;
    this.overlay.write(location, value);
  }

  call(name: string, operands: bigint[], resultSize: number): Interval | undefined {
    this.callOuts++;
    const predicted = this.#runner.predictCall?.(name, operands, this) || giveUp();
    return predicted === true ? undefined : this.#reading(predicted, resultSize);
  }

  read(register: Register): bigint {
    return constantOf(this.overlay.read(locationOf(register) ?? giveUp()));
  }

  write(register: Register, value: Counter): void {
    const location = locationOf(register) ?? giveUp();
    this.overlay.write(location, this.#reading(value, location.size));
  }

  sleep(ticks: number): void {
    this.wokeAt = this.tick + ticks;
  }

  #reading(counter: Counter, size: number): Interval {
    const value =
      this.#iterations?.readings(counter, this.tick) ?? exactly(BigInt(counter(this.tick)));
    return truncate(value, 8 * size);
  }
}
