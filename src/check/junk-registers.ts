/** Puts junk values in the registers that a function may not rely on, so that none is 0 by luck. */
import type { Edit, Input } from '../core/input.ts';
import { Random } from '../core/random.ts';
import { useOf } from '../machines/mips/convention/blocks.ts';
import { placeOf } from '../machines/mips/image.ts';
import type { MipsMachine } from '../machines/mips/machine.ts';
import { A0, REGISTER_NAMES, V0, V1 } from '../machines/mips/registers.ts';
import type { Watcher } from '../machines/mips/watcher.ts';

/** Watching each instruction is slow, and a register that was never set is mostly read early. */
const WATCHED_INSTRUCTIONS = 2000;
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
  /** By register number. */
  readonly #junk = new Map<number, number>();
  /** For each register that was read while it held junk, the address of the first such read. */
  readonly #reads = new Map<number, number>();
  #watched = 0;

  /** `inputs` is the run's input so far. Registers that it set since the last call are left alone. */
  constructor(
    machine: MipsMachine,
    call: { seed: number; argumentCount: number; inputs: readonly { input: Input }[] },
  ) {
    const { cpu } = machine;
    const kept = setSinceLastCall(call.inputs);
    for (let i = 0; i < call.argumentCount; i++) kept.add(A0 + i);
    const random = new Random(call.seed);
    const fill = (bank: Bank, index: number): Filled => ({
      bank,
      index,
      // The junk value is not a valid address, has no zero byte, and does not overflow when two are added.
      junk: 0x2101_0101 | random.bits(29),
      before: cpu[bank][index],
    });
    const integers = REGISTER_NAMES.map((_, index) => fill('registers', index)).filter(
      ({ index, before }) =>
        !kept.has(index) &&
        // A saved register that is not 0 may hold one of the program's own globals.
        (TEMPORARY.test(REGISTER_NAMES[index]) || (SAVED.test(REGISTER_NAMES[index]) && !before)),
    );
    const floats = Array.from({ length: FLOAT_TEMPORARIES }, (_, index) => fill('floats', index));
    this.#machine = machine;
    this.#filled = [...integers, fill('hiLo', 0), fill('hiLo', 1), ...floats];
    for (const { index, junk } of integers) this.#junk.set(index, junk);
  }

  fill(): Edit[] {
    return this.#filled.map((each) => edit(each, each.junk));
  }

  /** Restores the registers that still hold junk, except the result registers, where it must show. */
  clear(): Edit[] {
    const isResult = ({ bank, index }: Filled): boolean =>
      bank === 'registers' && (index === V0 || index === V1);
    return this.#filled
      .filter((each) => this.#machine.cpu[each.bank][each.index] === each.junk && !isResult(each))
      .map((each) => edit(each, each.before));
  }

  get watchedEnough(): boolean {
    return this.#watched >= WATCHED_INSTRUCTIONS;
  }

  /** Notes reads of junk, and asks for a pause once it has `watchedEnough`. */
  watcher(): Watcher {
    return {
      before: (address) => {
        const instruction = this.#machine.memory.instructionAt(address);
        const reads = instruction ? useOf(instruction).reads : 0;
        for (const register of this.#junk.keys()) {
          const isNew = reads & (1 << register) && !this.#reads.has(register);
          if (isNew && this.#holdsJunk(register)) this.#reads.set(register, address);
        }
      },
      step: () => ++this.#watched >= WATCHED_INSTRUCTIONS,
    };
  }

  /** Sentences on the junk that the function `name` used, or gave as its result if it `returned`. */
  explain(name: string, returned: boolean): string {
    const sentences = Array.from(this.#reads, ([register, address]) => {
      const place = placeOf(this.#machine.image, address);
      const where = place ? ` on line ${place.line} of ${place.file}` : '';
      return `$${REGISTER_NAMES[register]} was never set before ${name} read it${where}.`;
    });
    if (returned && this.#holdsJunk(V0) && !this.#reads.has(V0)) {
      sentences.push(`If ${name} should give a result: $v0 was never set.`);
    }
    return sentences.join(' ');
  }

  #holdsJunk(register: number): boolean {
    return this.#machine.cpu.registers[register] === this.#junk.get(register);
  }
}

function edit({ bank, index }: Filled, value: number): Edit {
  return { type: 'edit', space: bank, address: index, size: 4, value };
}

/** A call ends by setting the program counter. */
function setSinceLastCall(inputs: readonly { input: Input }[]): Set<number> {
  const last = inputs.findLastIndex(({ input }) => input.type === 'edit' && input.space === 'pc');
  return new Set(
    inputs
      .slice(last + 1)
      .flatMap(({ input }) =>
        input.type === 'edit' && input.space === 'registers' ? input.address : [],
      ),
  );
}
