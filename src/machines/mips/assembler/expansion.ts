import { AT } from '../registers.ts';
import { isSigned16, isUnsigned16, type ParsedOperand } from './operands.ts';
import type { AssemblyOptions } from './options.ts';
import type { AssemblyProblem } from './report.ts';

export const ZERO = 0;

/** A basic instruction with its operands as written, where a branch may skip words instead. */
export type BasicInstruction = readonly [
  mnemonic: string,
  ...operands: (number | { skip: number })[],
];

export interface ExpansionContext extends AssemblyOptions {
  addProblem(severity: 'error' | 'warning', operand: ParsedOperand, problem: AssemblyProblem): void;
}

/** Turns the operands of a pseudo-instruction into the very instructions that MARS emits. */
export type Expansion = (
  operands: readonly ParsedOperand[],
  context: ExpansionContext,
) => BasicInstruction[];

/** Loads a constant with `lui` and `ori`, even when one instruction would do. */
export function loadWide(register: number, value: number): BasicInstruction[] {
  return [
    ['lui', AT, value >> 16],
    ['ori', register, AT, value],
  ];
}

export function loadConstant(register: number, value: number): BasicInstruction[] {
  if (isSigned16(value)) return [['addiu', register, ZERO, value]];
  return isUnsigned16(value) ? [['ori', register, ZERO, value]] : loadWide(register, value);
}

/** Calls `use` with a register that holds the operand. A number is first loaded into `$at`. */
export function inRegister(
  operand: ParsedOperand,
  use: (register: number) => BasicInstruction[],
): BasicInstruction[] {
  const { kind, value } = operand;
  if (kind === 'register') return use(value);
  const load: BasicInstruction[] = isSigned16(value)
    ? [['addi', AT, ZERO, value]]
    : loadWide(AT, value);
  return [...load, ...use(AT)];
}

/** Stops the program unless the branch is taken. */
export function trapUnless(
  branch: string,
  left: number,
  right: number,
  context: ExpansionContext,
): BasicInstruction[] {
  const slot: BasicInstruction[] = context.delayedBranching ? [['nop']] : [];
  const stop: BasicInstruction = context.dialect.breakPauses ? ['teq', ZERO, ZERO] : ['break'];
  return [[branch, left, right, { skip: slot.length + 1 }], ...slot, stop];
}

export function loadAddress(
  [rd, address]: readonly ParsedOperand[],
  context: ExpansionContext,
): BasicInstruction[] {
  const { label, numbered, base, value } = address;
  if (label ? !numbered && context.layout.compact : !numbered) {
    return [['addi', rd.value, base ?? ZERO, value]];
  }
  if (base === undefined) return (label ? loadWide : loadConstant)(rd.value, value);
  const short = !label && isUnsigned16(value);
  const load: BasicInstruction[] = short ? [['ori', AT, ZERO, value]] : loadWide(AT, value);
  return [...load, ['add', rd.value, base, AT]];
}

/** A load or store with any form of address. */
export function access(mnemonic: string): Expansion {
  return ([target, address], context) => {
    const { label, numbered, base, value } = address;
    const register = target.value;
    if (!label && isUnsigned16(value) && !isSigned16(value) && target.kind === 'register') {
      if (mnemonic === 'swr' && base === undefined && context.dialect.marsQuirks) {
        context.addProblem('warning', address, {
          message: 'MARS will not assemble swr with a bare address from 32768 to 65535.',
          remedy: `Write ${value}($zero).`,
        });
      }
      return [['ori', AT, ZERO, value], ...indexed(base), [mnemonic, register, 0, AT]];
    }
    checkConstantLoad(mnemonic, address, context);
    const near = label ? context.layout.compact : base === undefined && isSigned16(value);
    if (label ? near && !numbered : near || !numbered) {
      return [[mnemonic, register, value, base ?? ZERO]];
    }
    return farAccess(mnemonic, register, value, base);
  };
}

/** One of the accesses of an unaligned or paired transfer, `delta` bytes past its address. */
export type PartialAccess = (
  mnemonic: string,
  register: number,
  delta: number,
) => BasicInstruction[];

export function multipleAccess(
  steps: (part: PartialAccess, register: number) => BasicInstruction[],
): Expansion {
  return ([target, address], context) => {
    const { label, numbered, base, value } = address;
    const part: PartialAccess = (mnemonic, register, delta) => {
      if (delta === 0) checkConstantLoad(mnemonic, address, context);
      const near = !label && (!numbered || (delta === 0 && isSigned16(value)));
      return near && base !== undefined
        ? [[mnemonic, register, value + delta, base]]
        : farAccess(mnemonic, register, value + delta, base);
    };
    return steps(part, target.value);
  };
}

/** The low half is signed, so the high half is rounded. */
function farAccess(
  mnemonic: string,
  register: number,
  address: number,
  base?: number,
): BasicInstruction[] {
  return [
    ['lui', AT, (address + 0x8000) >> 16],
    ...indexed(base),
    [mnemonic, register, address, AT],
  ];
}

function indexed(base: number | undefined): BasicInstruction[] {
  return base === undefined ? [] : [['addu', AT, AT, base]];
}

/**
 * Reports a load from a small constant address. The Pitt fork's own check also refuses a valid
 * offset, wherever a pseudo-instruction carries one.
 */
function checkConstantLoad(
  mnemonic: string,
  address: ParsedOperand,
  context: ExpansionContext,
): void {
  const { label, numbered, base, value } = address;
  const { layout, dialect } = context;
  const low = numbered && !label && value >= 0 && value < layout.data.start && !layout.compact;
  if (!low || !/^l[wbh]/.test(mnemonic)) return;
  if (base === undefined) {
    context.addProblem(dialect.refusesConstantLoads ? 'error' : 'warning', address, {
      message: `This reads memory at address ${value}, where there is no data.`,
      remedy: `To put the number ${value} itself in a register, use li.`,
    });
  } else if (dialect.refusesConstantLoads) {
    context.addProblem('error', address, {
      message: `The Pitt fork of MARS refuses the offset ${value} here, taking it for a bad address.`,
      remedy: 'Add the offset to the register first.',
    });
  }
}
