/** Puts junk values in the registers that a function may not rely on, so that none is 0 by luck. */
import type { Edit, Input } from '../../core/input.ts';
import { Random } from '../../core/random.ts';
import { Checker } from '../../machines/mips/checks/checker.ts';
import { CHECKED_AT_START } from '../../machines/mips/checks/index.ts';
import { nameOf } from '../../machines/mips/checks/mistakes.ts';
import { UNSET_REGISTER } from '../../machines/mips/checks/shadow.ts';
import { placeOf } from '../../machines/mips/image.ts';
import { BANK_NUMBERS } from '../../machines/mips/instructions/usage.ts';
import type { MipsMachine } from '../../machines/mips/machine.ts';
import { REGISTER_NAMES, V0, V1 } from '../../machines/mips/registers.ts';

const TEMPORARY = /^(at|[vat]\d)$/;
const SAVED = /^s\d$/;
/** `$f12` and above may hold arguments or a caller's values. */
const FLOAT_TEMPORARIES = 12;

type Bank = 'registers' | 'hiLo' | 'floats';

interface Filled {
  readonly bank: Bank;
  readonly index: number;
  readonly junk: number;
  readonly before: number;
}

export class JunkRegisters {
  readonly #machine: MipsMachine;
  readonly #filled: readonly Filled[];
  #checker: Checker | undefined;

  /** `inputs` is the run's input so far. Registers that it set since the last call are left alone. */
  constructor(machine: MipsMachine, call: { seed: number; inputs: readonly { input: Input }[] }) {
    const { cpu } = machine;
    const kept = setSinceLastCall(call.inputs, 'registers');
    const keptFloats = setSinceLastCall(call.inputs, 'floats');
    const random = new Random(call.seed);
    const fill = (bank: Bank, index: number): Filled => ({
      bank,
      index,
      // The junk value is not a valid address, has no zero byte, and does not overflow when two are added.
      // As a real number it is large, and so within no tolerance of 0.
      junk: bank === 'floats' ? 0x4b01_0101 | random.bits(23) : 0x2101_0101 | random.bits(29),
      before: cpu[bank][index],
    });
    const integers = REGISTER_NAMES.map((_, index) => fill('registers', index)).filter(
      ({ index, before }) =>
        !kept.has(index) &&
        // A saved register that is not 0 may hold one of the program's own globals.
        (TEMPORARY.test(REGISTER_NAMES[index]) || (SAVED.test(REGISTER_NAMES[index]) && !before)),
    );
    const floats = Array.from({ length: FLOAT_TEMPORARIES }, (_, index) =>
      fill('floats', index),
    ).filter(({ index }) => !keptFloats.has(index));
    this.#machine = machine;
    this.#filled = [...integers, fill('hiLo', 0), fill('hiLo', 1), ...floats];
  }

  fill(): Edit[] {
    return this.#filled.map((each) => edit(each, each.junk));
  }

  /** Restores the registers that still hold junk, except the result registers, where it must show. */
  clear(): Edit[] {
    const isResult = ({ bank, index }: Filled): boolean =>
      bank === 'registers' ? index === V0 || index === V1 : bank === 'floats' && index < 2;
    return this.#filled
      .filter((each) => this.#machine.cpu[each.bank][each.index] === each.junk && !isResult(each))
      .map((each) => edit(each, each.before));
  }

  /** Follows the junk from now on, and gives the function that ends that. */
  follow(): () => void {
    const machine = this.#machine;
    const instructions = machine.instructions + CHECKED_AT_START;
    const unset = this.#filled.map(({ bank, index }) => BANK_NUMBERS[bank] + index);
    this.#checker = new Checker(machine, { mistakes: { unset }, instructions });
    return machine.check(this.#checker);
  }

  /** Sentences on the junk that the function `name` used, or gave as its result if it `returned`. */
  explain(name: string, returned: boolean): string {
    const { findings = [], mistakes } = this.#checker ?? {};
    const reads = new Map<number, number>();
    for (const { cause } of findings) {
      if (cause.kind !== 'bad value' || cause.cause !== UNSET_REGISTER) continue;
      if (!reads.has(cause.detail)) reads.set(cause.detail, cause.origin || cause.address);
    }
    const shadow = mistakes?.values.shadow;
    const givesJunk = returned && this.#checker?.isActive && shadow?.kinds[V0] === UNSET_REGISTER;
    if (givesJunk && shadow.origins[V0]) reads.set(shadow.details[V0], shadow.origins[V0]);
    const sentences = Array.from(reads, ([register, address]) => {
      const place = placeOf(this.#machine.image, address);
      const where = place ? ` on line ${place.line} of ${place.file}` : '';
      return `${nameOf(register)} was never set before ${name} read it${where}.`;
    });
    const isUntouched = ({ bank, index, junk }: Filled): boolean =>
      bank === 'registers' && index === V0 && this.#machine.cpu.registers[V0] === junk;
    if (returned && this.#filled.some(isUntouched) && !reads.has(V0)) {
      sentences.push(`If ${name} should give a result: $v0 was never set.`);
    }
    return sentences.join(' ');
  }
}

function edit({ bank, index }: Filled, value: number): Edit {
  return { type: 'edit', space: bank, address: index, size: 4, value };
}

/** The registers that were edited since the last call, which ended with an edit of the pc. */
function setSinceLastCall(inputs: readonly { input: Input }[], bank: Bank): Set<number> {
  const last = inputs.findLastIndex(({ input }) => input.type === 'edit' && input.space === 'pc');
  return new Set(
    inputs
      .slice(last + 1)
      .flatMap(({ input }) => (input.type === 'edit' && input.space === bank ? input.address : [])),
  );
}
