import type { CallStack } from '../../../debug/call-stack.ts';
import type { ReturnPath, Unwatch } from '../../../debug/target.ts';
import { type Chip, INTERRUPT_CYCLES } from '../cpu/chip.ts';
import { ACC, SP } from '../cpu/sfr.ts';
import { decode, isReturn, type Mcs51Transfer } from '../instructions.ts';
import type { Mcs51Code } from './code.ts';

const MAX_INSTRUCTIONS = 3000;
const UNKNOWN = Number.NaN;
/** An indirect jump is among them because it may end a routine that popped its return address. */
const STACK_TRANSFERS = new Set<Mcs51Transfer | undefined>([
  'call',
  'return',
  'interrupt-return',
  'indirect-jump',
]);

/** The addresses at which the stack of calls may change. */
export function transfersOf({ filled, rom }: Mcs51Code): ReadonlySet<number> {
  return new Set(filled.filter((at) => STACK_TRANSFERS.has(decode(rom.bytes[at]).transfer)));
}

export function watchCalls(
  chip: Chip,
  { rom }: Mcs51Code,
  stops: ReadonlySet<number>,
  stack: CallStack,
  moved?: () => unknown,
): Unwatch {
  const { sfr, ram } = chip;
  /** Code may pop its return address, as a switch's table does, or start the stack afresh. */
  const dropAbove = (sp: number): void => {
    while (stack.end((call) => call.sp > sp, 1));
  };
  const enter = (site: number, returnsTo: number, cycles: number, interrupt: boolean): void => {
    const made = {
      tick: chip.cycles - cycles,
      instructions: chip.instructions - (interrupt ? 0 : 1),
    };
    dropAbove(sfr[SP] - 2);
    stack.enter({ site, target: chip.pc, returnsTo, sp: sfr[SP], interrupt, made });
  };
  return chip.watch({
    stops,
    step(address) {
      const { transfer, length, cycles } = decode(rom.bytes[address]);
      if (transfer === 'call') enter(address, (address + length) & 0xffff, cycles, false);
      else {
        if (transfer !== 'indirect-jump') stack.leave(address, chip.pc);
        dropAbove(sfr[SP]);
      }
      return moved?.();
    },
    trap() {
      const interrupted = (ram[sfr[SP]] << 8) | ram[sfr[SP] - 1];
      enter(interrupted, interrupted, INTERRUPT_CYCLES, true);
      return moved?.();
    },
  });
}

/** What a path has changed, by direct address. Paths share a map, so each change copies it. */
type Changes = ReadonlyMap<number, number>;

/** Follows a function to its returns, keeping count of what happens to SP on the way. */
export function* returnsOf(
  chip: Chip,
  code: Mcs51Code,
  start = chip.pc,
  first: Changes = new Map(),
): Generator<ReturnPath> {
  const { bytes } = code.rom;
  // Stack bytes get negative keys, since above 0x7F a direct address means a register.
  const slot = (address: number): number => -1 - address;
  const paths = new Map([[start, first]]);
  for (const [address, changes] of paths) {
    const read = (at: number): number =>
      changes.get(at) ?? (at < 0 ? chip.ram[slot(at)] : at < 0x80 ? chip.ram[at] : chip.sfr[at]);
    const instruction = decode(bytes[address]);
    const { mnemonic, transfer, operands } = instruction;
    const [x, y] = operands.map(({ offset }) => bytes[address + offset]);
    const sp = read(SP);
    const effects: Record<string, () => [number, number][]> = {
      'PUSH direct': () => [
        [SP, sp + 1],
        [slot(sp + 1), read(x)],
      ],
      'POP direct': () => [
        [SP, sp - 1],
        [x, read(slot(sp))],
      ],
      'INC direct': () => [[x, read(x) + 1]],
      'DEC direct': () => [[x, read(x) - 1]],
      'MOV direct,direct': () => [[x, read(y)]],
      'MOV direct,#data': () => [[x, y]],
      'MOV direct,A': () => [[x, read(ACC)]],
      'MOV A,direct': () => [[ACC, read(y)]],
      'ADD A,#data': () => [[ACC, (read(ACC) + y) % 256]],
    };
    const form = `${mnemonic} ${operands.map(({ kind }) => kind)}`;
    const changed = effects[form]?.() ?? (operands[0]?.kind === 'A' ? [[ACC, UNKNOWN]] : []);
    const after = changed.length > 0 ? new Map([...changes, ...changed]) : changes;
    const to = read(slot(sp)) * 256 + read(slot(sp - 1));
    if (isReturn(instruction) && code.at(to)) {
      const outer = (): Iterable<ReturnPath> =>
        returnsOf(chip, code, to, new Map(after).set(SP, sp - 2));
      yield { to, sp, interrupt: transfer === 'interrupt-return', outer };
    }
    for (const next of code.at(address)?.next ?? []) {
      if (!paths.has(next) && paths.size < MAX_INSTRUCTIONS) paths.set(next, after);
    }
  }
}
