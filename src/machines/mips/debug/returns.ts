/** Follows a function to its returns, keeping count of what happens to `$sp` and `$ra` on the way. */
import type { ReturnPath } from '../../../debug/target.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import { isCall, registerUse } from '../instructions/usage.ts';
import type { MipsMachine } from '../machine.ts';
import { AT, EPC, RA, SP, V0 } from '../registers.ts';
import { fieldOf, type MipsCode } from './code.ts';

const UNKNOWN = Number.NaN;
const MAX_INSTRUCTIONS = 3000;
/** What a call may change: `$at` to `$t7`, `$t8`, `$t9` and `$ra`. */
const CALLER_SAVED = [...Array.from({ length: 15 }, (_, i) => AT + i), 24, 25, RA];

/** Paths share a state, so each change makes a new one. */
interface State {
  /** Unsigned. */
  readonly registers: readonly number[];
  readonly stores: Store | null;
}

/** The stores on a path, latest first. A linked list, because unrolled drawing makes thousands. */
interface Store {
  readonly address: number;
  readonly value: number;
  readonly before: Store | null;
}

export function returnsOf(machine: MipsMachine, code: MipsCode): Iterable<ReturnPath> {
  const registers = Array.from(machine.cpu.registers, (value) => value >>> 0);
  return search(machine, code, machine.cpu.pc, { registers, stores: null });
}

function* search(
  machine: MipsMachine,
  code: MipsCode,
  start: number,
  first: State,
): Generator<ReturnPath> {
  const states = new Map([[start, first]]);
  for (const [address, before] of states) {
    const instruction = code.decode(address);
    if (!instruction) continue;
    const state = after(machine, instruction, before);
    const jump = code.decode(address - code.slot);
    const interrupt = instruction.form?.mnemonic === 'eret';
    if (interrupt || jump?.form?.mnemonic === 'jr') {
      const to =
        interrupt || !jump ? machine.cpu.control[EPC] >>> 0 : before.registers[fieldOf(jump, 'rs')];
      const outer = (): Iterable<ReturnPath> => search(machine, code, to, state);
      yield { to, sp: state.registers[SP], interrupt, outer };
    }
    for (const next of code.at(address)?.next ?? []) {
      if (!states.has(next) && states.size < MAX_INSTRUCTIONS) states.set(next, state);
    }
  }
}

function after({ memory }: MipsMachine, instruction: MipsInstruction, state: State): State {
  const { registers, stores } = state;
  const { form } = instruction;
  const [rs, rt] = [registers[fieldOf(instruction, 'rs')], registers[fieldOf(instruction, 'rt')]];
  const [imm, uimm] = [fieldOf(instruction, 'imm'), fieldOf(instruction, 'uimm')];
  const unsigned = (value: number): number => (Number.isNaN(value) ? UNKNOWN : value >>> 0);
  const or = (a: number, b: number): number => (Number.isNaN(a + b) ? UNKNOWN : a | b);
  const address = unsigned(rs + imm);

  if (form?.mnemonic === 'sw') {
    if (Number.isNaN(address)) return state;
    return { registers, stores: { address, value: rt, before: stores } };
  }
  const lost = isCall(instruction) ? CALLER_SAVED : form?.mnemonic === 'syscall' ? [V0] : [];
  if (lost.length > 0) {
    return { registers: registers.map((value, i) => (lost.includes(i) ? UNKNOWN : value)), stores };
  }
  const target = 31 - Math.clz32(registerUse(instruction).writes);
  if (!form || target <= 0) return state;

  const load = (): number => {
    let store = stores;
    while (store && store.address !== address) store = store.before;
    return store?.value ?? (address % 4 === 0 ? memory.peek(address) : undefined) ?? UNKNOWN;
  };
  const results: Record<string, () => number> = {
    add: () => rs + rt,
    sub: () => rs - rt,
    addi: () => rs + imm,
    or: () => or(rs, rt),
    ori: () => or(rs, uimm),
    lui: () => uimm << 16,
    lw: load,
  };
  const value = unsigned(results[form.mnemonic.replace(/u$/, '')]?.() ?? UNKNOWN);
  return { registers: registers.with(target, value), stores };
}
