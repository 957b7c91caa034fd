/** What an instruction does, read from its effects. */
import { RA } from '../registers.ts';
import { FIELDS, readField } from './fields.ts';
import { FORMS, type Form } from './index.ts';
import type { Effect } from './semantics.ts';

/** An instruction as it stands in a program. */
interface Coded {
  readonly form: Form | undefined;
  readonly word: number;
}

function flatten(effects: readonly Effect[]): Effect[] {
  return effects.flatMap((effect) => ('body' in effect ? flatten(effect.body) : [effect]));
}

const FLATTENED = new Map(FORMS.map((form) => [form, flatten(form.effects)]));

function effectsOf({ form }: Coded): Effect[] {
  return (form && FLATTENED.get(form)) ?? [];
}

/** Whether it has such an effect, always or on some condition. */
export function may(instruction: Coded, kind: Effect['kind']): boolean {
  return effectsOf(instruction).some((effect) => effect.kind === kind);
}

/** Whether it can change this integer register, other than by a system call. */
export function mayWrite(instruction: Coded, number: number): boolean {
  return effectsOf(instruction).some((effect) => {
    if (effect.kind !== 'set' || effect.register.bank !== 'integer') return false;
    const { index } = effect.register;
    return (
      (typeof index === 'number' ? index : readField(FIELDS[index], instruction.word)) === number
    );
  });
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
