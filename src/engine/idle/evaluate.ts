/** Compiles an instruction's specialized effects into a function that carries them out on intervals. */
import { INTEGER_OPERATORS } from '../arithmetic.ts';
import {
  BYTES,
  type Effect,
  type Expression,
  isInteger,
  type Register,
  type Variable,
} from '../language.ts';
import { REGISTERS } from '../layout.ts';
import { integerOf, isZeroRegister, offsetOf } from '../specialize.ts';
import { exactly, type Interval, isConstant, onIntervals, truthOf, union } from './intervals.ts';
import { type ArenaLocation, type Overlay, UNPREDICTABLE } from './overlay.ts';

/**
 * The jump of a test that the intervals do not decide. Every wait ends in one, and throwing
 * `UNPREDICTABLE` for it would take a third of a search's time.
 */
export const UNDECIDED = -1;

/** What effects act on. */
export interface Evaluation {
  readonly overlay: Overlay;
  /** By `slotOf`. */
  readonly temporaries: (Interval | undefined)[];
  /** Set by a jump, which ends the instruction. */
  jump: number | undefined;
  load(address: number, size: number): Interval;
  store(address: number, size: number, value: Interval): void;
  /** `resultSize` is 0 for a call without a result. */
  call(name: string, operands: bigint[], resultSize: number): Interval | undefined;
}

export type Action = (on: Evaluation) => void;
type Getter = (on: Evaluation) => Interval;

export function actionOf(effects: readonly Effect[]): Action {
  const steps = effects.map(stepOf);
  if (steps.length === 1) return steps[0];
  return (on) => {
    for (let i = 0; i < steps.length && on.jump === undefined; i++) steps[i](on);
  };
}

export function constantOf(value: Interval): bigint {
  return isConstant(value) ? value.first : giveUp();
}

const LOCATIONS = new WeakMap<Register, ArenaLocation>();

/** Undefined for a register that a dry run cannot follow. */
export function locationOf(register: Register): ArenaLocation | undefined {
  let location = LOCATIONS.get(register);
  if (!location) {
    const offset = REGISTERS + offsetOf(register);
    if (Number.isNaN(offset) || !isInteger(register.type)) return undefined;
    location = { offset, size: BYTES[register.type], address: undefined };
    LOCATIONS.set(register, location);
  }
  return location;
}

const SLOTS = new Map<string, number>();

function slotOf({ type, name }: Variable & { kind: 'temporary' }): number {
  const slot = SLOTS.get(type + name) ?? SLOTS.size;
  SLOTS.set(type + name, slot);
  return slot;
}

export function giveUp(): never {
  throw UNPREDICTABLE;
}

function stepOf(effect: Effect): Action {
  switch (effect.kind) {
    case 'set': {
      const [set, value] = [setterOf(effect.target), getterOf(effect.value)];
      return (on) => set(on, value(on));
    }
    case 'store': {
      const [address, value] = [addressOf(effect.address), getterOf(effect.value)];
      return (on) => on.store(address(on), effect.size, value(on));
    }
    case 'jump': {
      const address = addressOf(effect.address);
      return (on) => {
        on.jump = address(on);
      };
    }
    case 'when': {
      const [test, body, otherwise] = [
        getterOf(effect.test),
        actionOf(effect.body),
        actionOf(effect.otherwise),
      ];
      return (on) => {
        const holds = truthOf(test(on));
        if (holds === undefined) on.jump = UNDECIDED;
        else if (holds) body(on);
        else otherwise(on);
      };
    }
    case 'call': {
      const { name, result } = effect;
      const [operands, set] = [effect.operands.map(getterOf), result && setterOf(result)];
      return (on) => {
        const values = operands.map((each) => constantOf(each(on)));
        const returned = on.call(name, values, result ? BYTES[result.type] : 0);
        set?.(on, returned ?? giveUp());
      };
    }
    default:
      return giveUp;
  }
}

function setterOf(target: Variable): (on: Evaluation, value: Interval) => void {
  if (target.kind === 'temporary') {
    const slot = slotOf(target);
    return (on, value) => {
      on.temporaries[slot] = value;
    };
  }
  if (isZeroRegister(target)) return () => undefined;
  const location = locationOf(target);
  return location ? (on, value) => on.overlay.write(location, value) : giveUp;
}

function addressOf(value: Expression): (on: Evaluation) => number {
  const [known, getter] = [Number(integerOf(value)), getterOf(value)];
  return Number.isNaN(known) ? (on) => Number(constantOf(getter(on))) : () => known;
}

function getterOf(value: Expression): Getter {
  if (!isInteger(value.type)) return giveUp;
  switch (value.kind) {
    case 'constant': {
      const known = exactly(BigInt(value.value));
      return () => known;
    }
    case 'temporary': {
      const slot = slotOf(value);
      return (on) => on.temporaries[slot] ?? giveUp();
    }
    case 'register': {
      const location = locationOf(value);
      return location ? (on) => on.overlay.read(location) : giveUp;
    }
    case 'load': {
      const address = addressOf(value.address);
      return (on) => on.load(address(on), value.size);
    }
    case 'apply': {
      const [a, b, test] = value.operands.map(getterOf);
      if (value.operator === 'select') return (on) => select(a(on), b(on), truthOf(test(on)));
      const operator = INTEGER_OPERATORS.get(value.operator);
      if (!operator) return giveUp;
      const operate = onIntervals(operator);
      return (on) => operate(a(on), b?.(on));
    }
    default:
      return giveUp;
  }
}

function select(yes: Interval, no: Interval, holds: boolean | undefined): Interval {
  if (holds === undefined) return union(yes, no);
  return holds ? yes : no;
}
