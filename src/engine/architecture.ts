/** What a CPU tells the engine about itself, and decoding from its table. */
import type { Bank, Compute, Effect, Expression, IntegerType } from './language.ts';
import { valuesIn } from './walk.ts';

/** Every instruction is one little-endian word at a multiple of this. */
export const INSTRUCTION_BYTES = 4;
/** How many `computed` values one form may have. */
export const MOST_COMPUTED = 2;

/** One row of an instruction table. A word is of this form if `word & mask` equals `bits`. */
export interface Form {
  readonly mask: number;
  readonly bits: number;
  /** A further test, for encodings that a mask cannot rule out. */
  accepts?(word: number): boolean;
  readonly effects: readonly Effect[];
}

export interface Architecture<F extends Form = Form> {
  /** The interpreter is generated with these. An instruction may also have a form not listed here. */
  readonly forms: readonly F[];
  readonly banks: Readonly<Record<string, Bank>>;
  /** The type of every address. Memory and code lie below 4 GiB, and anything higher faults. */
  readonly addressType: IntegerType;
  /** The instruction after a jump runs before the jump lands. */
  readonly delaySlots?: boolean;
  /** A burst ends after an instruction that jumps to itself, for a machine that must count those. */
  readonly endsBurstAtSelfJump?: boolean;
}

export interface Instruction<F extends Form = Form> {
  readonly architecture: Architecture<F>;
  readonly address: number;
  readonly word: number;
  /** Absent if the word is no instruction. */
  readonly form: F | undefined;
  /** The results of `computedOf(form)`. */
  readonly computed: readonly (number | bigint)[];
}

/**
 * Parses a 32-character bit pattern, from bit 31 down. Any character but `0` or `1` is an operand
 * bit. Spaces are ignored.
 */
export function pattern(text: string): Pick<Form, 'mask' | 'bits'> {
  const digits = text.replaceAll(' ', '');
  if (digits.length !== 32) throw new RangeError(`"${text}" has ${digits.length} bits, not 32.`);
  return {
    mask: Number.parseInt(digits.replaceAll('0', '1').replace(/[^1]/g, '0'), 2) | 0,
    bits: Number.parseInt(digits.replace(/[^1]/g, '0'), 2) | 0,
  };
}

const COMPUTED = new WeakMap<Form, Compute[]>();

/** The functions of a form's `computed` values, each once. */
export function computedOf(form: Form): readonly Compute[] {
  let found = COMPUTED.get(form);
  if (!found) {
    const compute = (value: Expression): Compute | [] =>
      value.kind === 'computed' ? value.compute : [];
    found = [...new Set(valuesIn(form.effects).flatMap(compute))];
    if (found.length > MOST_COMPUTED) {
      throw new RangeError(`A form has ${found.length} computed values; ${MOST_COMPUTED} fit.`);
    }
    COMPUTED.set(form, found);
  }
  return found;
}

export function instructionOf<F extends Form>(
  architecture: Architecture<F>,
  form: F | undefined,
  word: number,
  address: number,
): Instruction<F> {
  const computed = form ? computedOf(form).map((compute) => compute(word, address)) : [];
  return { architecture, address, word, form, computed };
}

const INDEX_SHIFT = 20;
const fixedBits = ({ mask }: Form): number => (mask >>> 0).toString(2).replaceAll('0', '').length;

/** Finds a word's form. Of several that fit, the one with most fixed bits wins, then the first. */
export class Decoder<F extends Form> {
  readonly #architecture: Architecture<F>;
  readonly #forms: readonly F[];
  /** The forms that fit each value of a word's top bits, filled in as they are met. */
  readonly #candidates = new Map<number, readonly F[]>();

  constructor(architecture: Architecture<F>, forms = architecture.forms) {
    this.#architecture = architecture;
    const ranked = forms.map((form) => ({ form, rank: fixedBits(form) }));
    this.#forms = ranked.sort((a, b) => b.rank - a.rank).map(({ form }) => form);
  }

  formOf(word: number): F | undefined {
    let candidates = this.#candidates.get(word >>> INDEX_SHIFT);
    if (!candidates) {
      candidates = this.#forms.filter(
        ({ mask, bits }) => ((word ^ bits) & mask) >>> INDEX_SHIFT === 0,
      );
      this.#candidates.set(word >>> INDEX_SHIFT, candidates);
    }
    return candidates.find(
      (form) => ((word ^ form.bits) & form.mask) === 0 && (form.accepts?.(word) ?? true),
    );
  }

  decode(word: number, address: number): Instruction<F> {
    return instructionOf(this.#architecture, this.formOf(word), word, address);
  }
}
