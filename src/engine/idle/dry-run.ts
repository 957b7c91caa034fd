/**
 * Runs instructions without changing the machine. Its values are intervals, so that one pass through
 * a loop can stand for many turns. It gives up unless every branch and address is the same in all.
 */
import { INSTRUCTION_BYTES } from '../architecture.ts';
import { INTEGER_OPERATORS } from '../arithmetic.ts';
import type { Counter } from '../bus.ts';
import type { Context } from '../context.ts';
import { type Node, nodeOf } from '../jit/regions.ts';
import {
  BYTES,
  type Effect,
  isInteger,
  type Register,
  type Value,
  type Variable,
} from '../language.ts';
import { REGISTERS, storeAccess } from '../layout.ts';
import { isZeroRegister, offsetOf } from '../specialize.ts';
import {
  between,
  exactly,
  type Interval,
  isConstant,
  operate,
  truncate,
  truthOf,
  union,
} from './intervals.ts';
import { type Location, type Overlay, UNPREDICTABLE } from './overlay.ts';

/** What a predicted call may do. Its registers must have constant indexes. */
export interface CallState {
  /** The unsigned value. The prediction is given up if that differs from turn to turn. */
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

export class DryRun implements Position {
  pc: number;
  tick: number;
  readonly overlay: Overlay;
  instructions = 0;
  /** The tick on which the latest sleep ended. */
  wokeAt: number | undefined;
  readonly #context: Context;
  readonly #predictCall: PredictCall | undefined;
  /** How many ticks after the first of its turns the last one starts. */
  readonly #lastTurnAfter: number;
  readonly #temporaries = new Map<string, Interval>();
  #jump: number | undefined;

  constructor(
    context: Context,
    predictCall: PredictCall | undefined,
    from: Position,
    lastTurnAfter = 0,
  ) {
    this.#context = context;
    this.#predictCall = predictCall;
    this.#lastTurnAfter = lastTurnAfter;
    this.pc = from.pc;
    this.tick = from.tick;
    this.overlay = from.overlay.fork();
  }

  /** Runs an instruction, with its delay slot. Returns whether it jumped back, as a loop does. */
  step(): boolean {
    const { architecture, codeRangeAt } = this.#context;
    const node = this.#execute(this.pc);
    const target = this.#jump;
    let last = node.address;
    if (target !== undefined && architecture.delaySlots) {
      last += INSTRUCTION_BYTES;
      if (this.#execute(last).jumps) throw UNPREDICTABLE;
    }
    this.pc = target ?? node.address + INSTRUCTION_BYTES;
    const endsBurst = architecture.endsBurstAtSelfJump && target === last;
    if (endsBurst || codeRangeAt(this.pc) !== codeRangeAt(node.address)) throw UNPREDICTABLE;
    return this.pc === node.target && this.pc <= node.address && node.returnsTo === undefined;
  }

  #execute(address: number): Node {
    const { code, ram } = this.#context;
    const instruction = code.at(address);
    const segment = ram.segmentAt(address);
    const changed =
      segment && this.overlay.covers({ offset: address + segment.shift, size: INSTRUCTION_BYTES });
    if (!instruction?.form || changed || code.stops.has(address)) throw UNPREDICTABLE;
    const node = nodeOf(instruction, this.#context);
    this.#jump = undefined;
    this.#effects(node.effects);
    this.instructions++;
    this.tick = Math.max(this.tick + 1, this.wokeAt ?? 0);
    return node;
  }

  #effects(effects: readonly Effect[]): void {
    for (const effect of effects) {
      if (this.#jump !== undefined) return;
      if (effect.kind === 'set') this.#set(effect.target, this.#value(effect.value));
      else if (effect.kind === 'store') this.#store(effect);
      else if (effect.kind === 'jump') this.#jump = this.#address(effect.address);
      else if (effect.kind === 'call') this.#call(effect.name, effect.operands, effect.result);
      else if (effect.kind === 'when') {
        const holds = truthOf(this.#value(effect.test));
        if (holds === undefined) throw UNPREDICTABLE;
        this.#effects(holds ? effect.body : effect.otherwise);
      } else throw UNPREDICTABLE;
    }
  }

  #value(value: Value): Interval {
    if (!isInteger(value.type)) throw UNPREDICTABLE;
    if (value.kind === 'constant') return exactly(BigInt(value.value));
    if (value.kind === 'temporary')
      return this.#temporaries.get(value.type + value.name) as Interval;
    if (value.kind === 'register') return this.overlay.read(locationOf(value));
    if (value.kind === 'load') return this.#load(this.#address(value.address), value.size);
    if (value.kind !== 'apply') throw UNPREDICTABLE;
    const [a, b, test] = value.operands.map((each) => this.#value(each));
    if (value.operator === 'select') {
      const holds = truthOf(test);
      return holds === undefined ? union(a, b) : holds ? a : b;
    }
    const operator = INTEGER_OPERATORS.get(value.operator);
    if (!operator) throw UNPREDICTABLE;
    return operate(operator, a, b);
  }

  #address(value: Value): number {
    return Number(constantOf(this.#value(value)));
  }

  #set(target: Variable, value: Interval): void {
    if (target.kind === 'temporary') this.#temporaries.set(target.type + target.name, value);
    else if (!isZeroRegister(target)) this.overlay.write(locationOf(target), value);
  }

  #load(address: number, size: number): Interval {
    const { ram, memory } = this.#context;
    const quiet = memory.hooksAt('load', address, size).every((hook) => hook.quiet?.(address));
    if (!quiet || address % size !== 0) throw UNPREDICTABLE;
    const segment = ram.segmentAt(address);
    if (segment && address + size <= segment.end) {
      return this.overlay.read({ offset: address + segment.shift, size, address });
    }
    const counter = size <= 4 ? memory.predict(address, size) : undefined;
    if (!counter) throw UNPREDICTABLE;
    return this.#reading(counter, size);
  }

  #store({ size, address: where, value: stored }: Extract<Effect, { kind: 'store' }>): void {
    const { ram, memory, code } = this.#context;
    let value = truncate(this.#value(stored), 8 * size);
    const address = this.#address(where);
    const segment = ram.segmentAt(address);
    if (!segment || address % size !== 0 || address + size > segment.end) throw UNPREDICTABLE;
    if (code.holds(address) || code.holds(address + size - 1)) throw UNPREDICTABLE;
    const location = { offset: address + segment.shift, size, address };
    const hooks = memory.hooksAt(storeAccess(size), address, size);
    for (const { quiet, answer } of hooks) {
      if (!quiet?.(address)) throw UNPREDICTABLE;
      if (answer) value = exactly(BigInt(answer(address, size, Number(constantOf(value)))));
    }
    // A board judges what is quiet by the real memory, so what it can see must not change.
    const seen = hooks.length > 0 || segment.untracked;
    if (seen && constantOf(value) !== this.overlay.real(location)) throw UNPREDICTABLE;
    this.overlay.write(location, value);
  }

  #call(name: string, operands: readonly Value[], result: Variable | undefined): void {
    const values = operands.map((each) => constantOf(this.#value(each)));
    const write = (target: Variable, counter: Counter): void =>
      this.#set(target, this.#reading(counter, BYTES[target.type]));
    const predicted = this.#predictCall?.(name, values, {
      read: (register) => constantOf(this.#value(register)),
      write,
      sleep: (ticks) => {
        this.wokeAt = this.tick + ticks;
      },
    });
    if (result && typeof predicted === 'function') write(result, predicted);
    else if (result || !predicted) throw UNPREDICTABLE;
  }

  #reading(counter: Counter, size: number): Interval {
    const [first, last] = [counter(this.tick), counter(this.tick + this.#lastTurnAfter)];
    return truncate(between(BigInt(first), BigInt(last)), 8 * size);
  }
}

function constantOf(value: Interval): bigint {
  if (!isConstant(value)) throw UNPREDICTABLE;
  return value.first;
}

function locationOf(register: Register): Location {
  const offset = REGISTERS + offsetOf(register);
  if (Number.isNaN(offset) || !isInteger(register.type)) throw UNPREDICTABLE;
  return { offset, size: BYTES[register.type] };
}
