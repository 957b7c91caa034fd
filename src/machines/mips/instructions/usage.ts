/** What an instruction does, read from its effects. */
import {
  allEffects,
  type Effect,
  type Expression,
  type Register,
  readField as readBits,
  successorsOf,
  targetOf,
  valuesRead,
} from '../../../engine/index.ts';
import { RA } from '../registers.ts';
import { FIELDS, readField } from './fields.ts';
import { FORMS, type MipsForm, type MipsInstruction } from './index.ts';
import { BANKS } from './semantics.ts';

type Coded = Pick<MipsInstruction, 'form' | 'word'>;

interface Usage {
  readonly kinds: ReadonlySet<Effect['kind']>;
  /** The indexes of the integer registers that it reads and writes. */
  readonly reads: readonly Expression[];
  readonly writes: readonly Expression[];
  /** The registers of any bank that it reads and writes, in the order of its effects. */
  readonly accesses: readonly { readonly register: Register; readonly isWrite: boolean }[];
}

function usageOf({ effects }: MipsForm): Usage {
  const all = allEffects(effects);
  const accesses = all.flatMap((effect) =>
    [...valuesRead(effect), targetOf(effect)].flatMap((register, i, { length }) =>
      register?.kind === 'register' ? { register, isWrite: i === length - 1 } : [],
    ),
  );
  const indexes = (written: boolean): Expression[] =>
    accesses
      .filter(({ register, isWrite }) => isWrite === written && register.bank === BANKS.integer)
      .map(({ register }) => register.index);
  const kinds = new Set(all.map(({ kind }) => kind));
  return { kinds, reads: indexes(false), writes: indexes(true), accesses };
}

/** The number of the register that an index names, if the word alone decides it. */
function numberIn(index: Expression, word: number): number | undefined {
  if (index.kind === 'field') return readBits(index, word);
  return index.kind === 'constant' ? Number(index.value) : undefined;
}

const USAGES = new Map<MipsForm | undefined, Usage>(FORMS.map((form) => [form, usageOf(form)]));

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
  const maskOf = (indexes: readonly Expression[] = []): number => {
    let mask = 0;
    for (const index of indexes) {
      const number = numberIn(index, word);
      if (number !== undefined) mask |= 1 << number;
    }
    return mask;
  };
  const usage = USAGES.get(form);
  return { reads: maskOf(usage?.reads), writes: maskOf(usage?.writes) };
}

/** Where `$f0` and LO come in the numbering of `trackedRegisters`, and how many it has. */
export const [FLOATS, HI_LO, TRACKED_REGISTERS] = [32, 64, 66];
/** The same by the names of the banks in `MipsCpu`. */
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
  const [sources, targets]: number[][] = [[], []];
  const add = (list: number[], number: number): unknown =>
    list.includes(number) || list.push(number);
  for (const { register, isWrite } of USAGES.get(form)?.accesses ?? []) {
    const [start, index] = [BANK_STARTS.get(register.bank), numberIn(register.index, word)];
    if (start === undefined || index === undefined) continue;
    const number = start + index;
    if (isWrite) add(targets, number);
    else if (!targets.includes(number)) add(sources, number);
    if (isWrite && register.type.endsWith('64')) add(targets, number + 1);
  }
  return { sources, targets };
}

export function mayWrite(instruction: Coded, number: number): boolean {
  return (registerUse(instruction).writes & (1 << number)) !== 0;
}

export function isCall(instruction: MipsInstruction): boolean {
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
