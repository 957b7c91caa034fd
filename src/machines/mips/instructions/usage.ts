/** What an instruction does, read from its effects. */
import {
  allEffects,
  type Effect,
  readField as readBits,
  successorsOf,
  targetOf,
  type Value,
  valuesRead,
} from '../../../engine/index.ts';
import { RA } from '../registers.ts';
import { FIELDS, readField } from './fields.ts';
import { FORMS, type Form, type Instruction } from './index.ts';
import { BANKS } from './semantics.ts';

type Coded = Pick<Instruction, 'form' | 'word'>;

interface Usage {
  readonly kinds: ReadonlySet<Effect['kind']>;
  /** The indexes of the integer registers that it reads and writes. */
  readonly reads: readonly Value[];
  readonly writes: readonly Value[];
}

function usageOf({ effects }: Form): Usage {
  const all = allEffects(effects);
  const indexOf = (value: Value | undefined): Value | [] =>
    value?.kind === 'register' && value.bank === BANKS.integer ? value.index : [];
  return {
    kinds: new Set(all.map(({ kind }) => kind)),
    reads: all.flatMap(valuesRead).flatMap(indexOf),
    writes: all.map(targetOf).flatMap(indexOf),
  };
}

const USAGES = new Map<Form | undefined, Usage>(FORMS.map((form) => [form, usageOf(form)]));

/** Whether it has such an effect, always or on some condition. */
export function may({ form }: Coded, kind: 'jump' | 'resume' | 'store' | 'syscall'): boolean {
  return USAGES.get(form)?.kinds.has(kind === 'syscall' ? 'call' : kind) ?? false;
}

/** Sets of integer registers, with a bit for each. */
export interface RegisterUse {
  reads: number;
  writes: number;
}

/** The integer registers that it can read and change, other than by a system call. */
export function registerUse({ form, word }: Coded): RegisterUse {
  const maskOf = (indexes: readonly Value[] = []): number => {
    let mask = 0;
    for (const index of indexes) {
      if (index.kind === 'field') mask |= 1 << readBits(index, word);
      else if (index.kind === 'constant') mask |= 1 << Number(index.value);
    }
    return mask;
  };
  const usage = USAGES.get(form);
  return { reads: maskOf(usage?.reads), writes: maskOf(usage?.writes) };
}

/** Where `$f0` and LO come in the numbering of `trackedRegisters`, and how many it has. */
export const [FLOATS, HI_LO, TRACKED_REGISTERS] = [32, 64, 66];
/** The same by the names of the banks in `Cpu`. */
export const BANK_NUMBERS: Readonly<Record<string, number>> = {
  registers: 0,
  floats: FLOATS,
  hiLo: HI_LO,
};
const BANK_STARTS = new Map([
  [BANKS.integer, 0],
  [BANKS.float, FLOATS],
  [BANKS.hiLo, HI_LO],
]);

/**
 * The registers that it reads and sets: the integer ones, then the floats, then LO and HI. A double
 * is read from its even register, and set in both.
 */
export function trackedRegisters({ form, word }: Coded): { sources: number[]; targets: number[] } {
  const numberOf = (value: Value | undefined): number[] => {
    if (value?.kind !== 'register') return [];
    const [start, { index }] = [BANK_STARTS.get(value.bank), value];
    if (start === undefined) return [];
    if (index.kind === 'field') return [start + readBits(index, word)];
    return index.kind === 'constant' ? [start + Number(index.value)] : [];
  };
  const [sources, targets] = [new Set<number>(), new Set<number>()];
  for (const effect of allEffects(form?.effects ?? [])) {
    for (const each of valuesRead(effect).flatMap(numberOf))
      if (!targets.has(each)) sources.add(each);
    const target = targetOf(effect);
    for (const each of numberOf(target)) {
      targets.add(each);
      if (target?.type.endsWith('64')) targets.add(each + 1);
    }
  }
  return { sources: [...sources], targets: [...targets] };
}

export function mayWrite(instruction: Coded, number: number): boolean {
  return (registerUse(instruction).writes & (1 << number)) !== 0;
}

export function isCall(instruction: Instruction): boolean {
  return successorsOf(instruction).returnsTo !== undefined;
}

export function isReturn({ form, word }: Coded): boolean {
  return form?.mnemonic === 'jr' && readField(FIELDS.rs, word) === RA;
}

/** The integer registers that its operands name, each once, without `$zero`. */
export function namedRegisters({ form, word }: Coded): number[] {
  const fields = form?.operands.filter(({ kind }) => kind === 'register' || kind === 'base') ?? [];
  return [...new Set(fields.map((field) => readField(field, word)))].filter((number) => number > 0);
}
