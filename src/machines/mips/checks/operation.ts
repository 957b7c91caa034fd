/** An instruction as the checks see it: what it does with values, and which registers hold them. */
import type { Place } from '../image.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import type { MipsForm, MipsInstruction } from '../instructions/index.ts';
import { FLOATS, isCall, may, trackedRegisters } from '../instructions/usage.ts';
import { AT, FP, SP } from '../registers.ts';
import type { DataLabel } from './data-labels.ts';

export type Role =
  | 'load'
  | 'store'
  | 'copy'
  /** These two can move a pointer. */
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'compare'
  | 'compute'
  | 'branch'
  | 'call'
  | 'jumpRegister'
  | 'syscall';

export interface Operation {
  readonly instruction: MipsInstruction;
  readonly address: number;
  readonly role: Role;
  /** The registers whose values it uses, numbered as in `trackedRegisters`. */
  readonly sources: readonly number[];
  readonly targets: readonly number[];
  /** The register that a store saves, or -1. */
  readonly stored: number;
  /** The same as masks of integer registers. `stores` leaves out a save on the stack. */
  readonly reads: number;
  readonly stores: number;
  readonly writes: number;
  /** A load or store goes to `offset` plus this register, which is `$zero` for a fixed address. */
  readonly base: number;
  readonly offset: number;
  readonly size: number;
  /** The data label that its statement names, to access it or to take its address. */
  readonly label: DataLabel | undefined;
  /** It is part of a pseudo-instruction, which changes `$at` without saying so. */
  readonly overwritesAt: boolean;
  /** It puts a result in `$zero`, and is no way of writing `nop`. */
  readonly discards: boolean;
  /** Some `jal` calls this address. */
  readonly startsRoutine: boolean;
}

/** What the source says about an instruction. */
export interface StatementFacts {
  readonly place: Place | undefined;
  readonly namesAt: boolean;
  /** It is the last instruction of its statement. */
  readonly isLast: boolean;
  /** The top half of an address, from a `lui` earlier in the statement. */
  readonly upper: number | undefined;
  /** Nothing but that `lui` comes before it in the statement. */
  readonly followsLui: boolean;
  readonly startsRoutine: boolean;
  labelFor(address: number): DataLabel | undefined;
}

const ROLES: readonly [RegExp, Role][] = [
  [/^(mov\.[sd]|m[ft]c1|m[ft](hi|lo))$/, 'copy'],
  [/^addi?u?$/, 'add'],
  [/^subu?$/, 'subtract'],
  [/^mul(tu?)?$/, 'multiply'],
  [/^divu?$/, 'divide'],
  [/^slti?u?$/, 'compare'],
  [/^j(al)?r$/, 'jumpRegister'],
  [/^syscall$/, 'syscall'],
];

const SIZES: readonly [RegExp, number][] = [
  [/^.dc1$/, 8],
  [/^.(b|w[lr])/, 1],
  [/^.h/, 2],
];

/** What all instructions of a form have in common. */
interface Traits {
  /** A word may yet turn out to be a copy or a call. */
  readonly role: Role;
  readonly size: number;
  /** It is a store from the FPU. */
  readonly storesFloat: boolean;
  /** With `$zero` or an immediate of 0, it moves a register. */
  readonly addsRegisters: boolean;
  readonly addsImmediate: boolean;
}

const TRAITS = new Map<MipsForm | undefined, Traits>();

function traitsOf(instruction: MipsInstruction): Traits {
  const { form } = instruction;
  let traits = TRAITS.get(form);
  if (!traits) {
    const mnemonic = form?.mnemonic ?? '';
    let role = ROLES.find(([pattern]) => pattern.test(mnemonic))?.[1] ?? 'compute';
    if (form?.operands.includes(FIELDS.base)) role = may(instruction, 'store') ? 'store' : 'load';
    else if (role === 'compute' && (may(instruction, 'jump') || may(instruction, 'resume'))) {
      role = 'branch';
    }
    traits = {
      role,
      size: SIZES.find(([pattern]) => pattern.test(mnemonic))?.[1] ?? 4,
      storesFloat: mnemonic.endsWith('c1'),
      addsRegisters: /^(addu?|or)$/.test(mnemonic),
      addsImmediate: /^(ori|addiu?)$/.test(mnemonic),
    };
    TRAITS.set(form, traits);
  }
  return traits;
}

export function describeOperation(
  instruction: MipsInstruction,
  statement: StatementFacts,
): Operation {
  const { address, form, word } = instruction;
  const traits = traitsOf(instruction);
  const rs = readField(FIELDS.rs, word);
  const rt = readField(FIELDS.rt, word);
  const immediate = readField(form?.mnemonic === 'ori' ? FIELDS.uimm : FIELDS.imm, word);
  const used = trackedRegisters(instruction);
  const isVisible = (number: number): boolean =>
    number !== 0 && (number !== AT || statement.namesAt);
  let { role } = traits;
  const jumps = role === 'branch' || role === 'jumpRegister';
  if (jumps && used.targets.length > 0 && isCall(instruction)) role = 'call';
  const accesses = role === 'load' || role === 'store';
  const stored = role === 'store' ? (traits.storesFloat ? FLOATS + rt : rt) : -1;
  // Only the address counts: lwl and lwr merge into a register that need not be set.
  const read = accesses ? [rs] : makesZero(instruction, rs, rt) ? [] : used.sources;
  const sources = read.filter(isVisible);
  const targets = used.targets.filter(isVisible);

  const hasConstant = accesses || traits.addsImmediate;
  const constant = ((statement.upper ?? 0) + immediate) >>> 0;
  const isFixed = accesses && statement.followsLui && rs === AT;
  const isPlainMove = traits.addsRegisters && (rs === 0 || rt === 0);
  const addsZero = traits.addsImmediate && immediate === 0 && rs !== AT;
  if ((isPlainMove || addsZero) && read.every((each) => each === 0 || isVisible(each))) {
    role = 'copy';
  }
  return {
    instruction,
    address,
    role,
    sources,
    targets,
    stored,
    reads: maskOf(sources),
    stores: rs === SP || rs === FP ? 0 : maskOf([stored]),
    writes: maskOf(targets),
    base: isFixed ? 0 : rs,
    offset: isFixed ? constant | 0 : immediate,
    size: traits.size,
    label: hasConstant && statement.isLast ? statement.labelFor(constant) : undefined,
    overwritesAt: !statement.namesAt && used.targets.includes(AT),
    discards:
      used.targets.includes(0) &&
      role !== 'load' &&
      !jumps &&
      (sources.length > 0 || (hasConstant && immediate !== 0)),
    startsRoutine: statement.startsRoutine,
  };
}

function maskOf(registers: readonly number[]): number {
  return registers.reduce((mask, each) => (each > 0 && each < 32 ? mask | (1 << each) : mask), 0);
}

/** The idioms for clearing a register, whose result does not depend on it. */
function makesZero({ form, word }: MipsInstruction, rs: number, rt: number): boolean {
  const mnemonic = form?.mnemonic ?? '';
  if (['xor', 'sub', 'subu'].includes(mnemonic)) return rs === rt;
  if (['sub.s', 'sub.d'].includes(mnemonic)) return readField(FIELDS.fs, word) === rt;
  if (['and', 'mul'].includes(mnemonic)) return rs === 0 || rt === 0;
  return mnemonic === 'andi' && readField(FIELDS.uimm, word) === 0;
}
