/** Turns an instruction's specialized effects into a function that carries them out on intervals. */
import { INTEGER_OPERATORS } from '../arithmetic.ts';
import {
  BYTES,
  type Effect,
  isInteger,
  type Register,
  type Value,
  type Variable,
} from '../language.ts';
import { REGISTERS } from '../layout.ts';
import { isZeroRegister, offsetOf } from '../specialize.ts';
import { exactly, type Interval, isConstant, operate, truthOf, union } from './intervals.ts';
import { type Location, type Overlay, UNPREDICTABLE } from './overlay.ts';

/** What effects act on. */
export interface Evaluation {
  readonly overlay: Overlay;
  readonly temporaries: Map<string, Interval>;
  /** Set by a jump, which ends the instruction. */
  jump: number | undefined;
  load(address: number, size: number): Interval;
  store(address: number, size: number, value: Interval): void;
  /** `resultSize` is 0 for a call without a result. */
  call(name: string, operands: bigint[], resultSize: number): Interval | undefined;
}

type Action = (on: Evaluation) => void;
type Getter = (on: Evaluation) => Interval;

const ACTIONS = new WeakMap<readonly Effect[], Action>();

export function actionOf(effects: readonly Effect[]): Action {
  let action = ACTIONS.get(effects);
  if (!action) {
    const steps = effects.map(stepOf);
    action = (on) => {
      for (let i = 0; i < steps.length && on.jump === undefined; i++) steps[i](on);
    };
    ACTIONS.set(effects, action);
  }
  return action;
}

export function constantOf(value: Interval): bigint {
  return isConstant(value) ? value.first : giveUp();
}

/** Undefined for a register that a dry run cannot follow. */
export function locationOf(register: Register): Location | undefined {
  const offset = REGISTERS + offsetOf(register);
  if (Number.isNaN(offset) || !isInteger(register.type)) return undefined;
  return { offset, size: BYTES[register.type], address: undefined };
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
      const [address, value] = [getterOf(effect.address), getterOf(effect.value)];
      return (on) => on.store(Number(constantOf(address(on))), effect.size, value(on));
    }
    case 'jump': {
      const address = getterOf(effect.address);
      return (on) => {
        on.jump = Number(constantOf(address(on)));
      };
    }
    case 'when': {
      const [test, body, otherwise] = [
        getterOf(effect.test),
        actionOf(effect.body),
        actionOf(effect.otherwise),
      ];
      return (on) => ((truthOf(test(on)) ?? giveUp()) ? body(on) : otherwise(on));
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
    const key = target.type + target.name;
    return (on, value) => on.temporaries.set(key, value);
  }
  if (isZeroRegister(target)) return () => undefined;
  const location = locationOf(target);
  return location ? (on, value) => on.overlay.write(location, value) : giveUp;
}

function getterOf(value: Value): Getter {
  if (!isInteger(value.type)) return giveUp;
  switch (value.kind) {
    case 'constant': {
      const known = exactly(BigInt(value.value));
      return () => known;
    }
    case 'temporary': {
      const key = value.type + value.name;
      return (on) => on.temporaries.get(key) ?? giveUp();
    }
    case 'register': {
      const location = locationOf(value);
      return location ? (on) => on.overlay.read(location) : giveUp;
    }
    case 'load': {
      const address = getterOf(value.address);
      return (on) => on.load(Number(constantOf(address(on))), value.size);
    }
    case 'apply': {
      const [a, b, test] = value.operands.map(getterOf);
      if (value.operator === 'select') return (on) => select(a(on), b(on), truthOf(test(on)));
      const operator = INTEGER_OPERATORS.get(value.operator);
      return operator ? (on) => operate(operator, a(on), b?.(on)) : giveUp;
    }
    default:
      return giveUp;
  }
}

function select(yes: Interval, no: Interval, holds: boolean | undefined): Interval {
  if (holds === undefined) return union(yes, no);
  return holds ? yes : no;
}
