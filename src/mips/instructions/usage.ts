/** What an instruction does, read from its effects. */
import { RA } from '../registers.ts';
import { FIELDS, readField } from './fields.ts';
import { FORMS, type Form } from './index.ts';
import type { Effect, Register, Value } from './semantics.ts';

/** An instruction as it stands in a program. */
interface Coded {
  readonly form: Form | undefined;
  readonly word: number;
}

function flatten(effects: readonly Effect[]): Effect[] {
  return effects.flatMap((effect) =>
    'body' in effect ? [effect, ...flatten(effect.body)] : effect,
  );
}

const FLATTENED = new Map(FORMS.map((form) => [form, flatten(form.effects)]));

function effectsOf({ form }: Coded): Effect[] {
  return (form && FLATTENED.get(form)) ?? [];
}

/** Whether it has such an effect, always or on some condition. */
export function may(instruction: Coded, kind: Effect['kind']): boolean {
  return effectsOf(instruction).some((effect) => effect.kind === kind);
}

/** Sets of integer registers, with a bit for each. */
export interface RegisterUse {
  reads: number;
  writes: number;
}

/** The integer registers that it can read and change, other than by a system call. */
export function registerUse(instruction: Coded): RegisterUse {
  const bit = ({ bank, index }: Register): number => {
    if (bank !== 'integer') return 0;
    return 1 << (typeof index === 'number' ? index : readField(FIELDS[index], instruction.word));
  };
  const readBy = (value: Value): number => {
    if (value.kind === 'register') return bit(value);
    if (value.kind === 'load') return readBy(value.address);
    if (value.kind === 'canonical') return readBy(value.operand);
    return value.kind === 'apply' ? value.operands.reduce((all, each) => all | readBy(each), 0) : 0;
  };
  const use = { reads: 0, writes: 0 };
  for (const effect of effectsOf(instruction)) {
    if (effect.kind === 'set') use.writes |= bit(effect.register);
    if ('value' in effect) use.reads |= readBy(effect.value);
    if ('address' in effect) use.reads |= readBy(effect.address);
    if ('test' in effect) use.reads |= readBy(effect.test);
  }
  return use;
}

export function mayWrite(instruction: Coded, number: number): boolean {
  return (registerUse(instruction).writes & (1 << number)) !== 0;
}

export function isCall(instruction: Coded): boolean {
  return effectsOf(instruction).some(
    (effect) => effect.kind === 'set' && effect.value.kind === 'returnAddress',
  );
}

export function isReturn({ form, word }: Coded): boolean {
  return form?.mnemonic === 'jr' && readField(FIELDS.rs, word) === RA;
}

/** The integer registers that its operands name, each once, without `$zero`. */
export function namedRegisters({ form, word }: Coded): number[] {
  const fields = form?.operands.filter(({ kind }) => kind === 'register' || kind === 'base') ?? [];
  return [...new Set(fields.map((field) => readField(field, word)))].filter((number) => number > 0);
}
