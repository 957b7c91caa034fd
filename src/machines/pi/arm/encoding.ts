/**
 * This folder is what the A64 and A32 cores share: the notation of their tables, sleep and the
 * generic timer. This file has a table's rows, and how a word finds its form among them.
 */
import { type Effect, type Expression, type Form, field, pattern } from '../../../engine/index.ts';

/** A word's fields by name. For `text` they include `pc`, the instruction's address. */
export type Numbers = Readonly<Record<string, number>>;
export type Fields = Readonly<Record<string, Expression<'i32'>>>;

/** What the words of one form do, and how they are written. */
export interface Meaning {
  /** Empty for a word that is shown as a number. */
  text(operands: Numbers, nameOf: (address: number) => string): string;
  readonly effects: readonly Effect[];
  /** Rules out operands that leave the word undefined. */
  accepts?(word: number): boolean;
  /** What its accesses must be aligned to on a board, if that is less than their size. */
  readonly alignment?: number;
}

export interface ArmForm extends Form, Meaning {
  readonly encoding: Encoding;
}

export type Define = (selectors: Numbers, operands: Fields) => Meaning | undefined;

interface Part {
  readonly name: string;
  readonly shift: number;
  readonly bits: number;
  readonly isOperand: boolean;
}

const REGISTER = /^R[a-z]2?$/;

/**
 * One encoding diagram of the architecture manual, such as `sf op S 100010 sh #imm:12 Rn Rd`. Digits
 * are fixed bits. Registers and the fields marked `#` are operands, signed if they are named `simm`.
 * The other fields are selectors: `define` is asked for a form for each value of them that is met, so
 * only the forms in use are built. `define` returns nothing where the manual has a gap.
 * Digits in brackets are bits that the manual asks for, and that a core ignores.
 */
export class Encoding {
  readonly mask: number;
  readonly bits: number;
  readonly layout: string;
  readonly #parts: Part[] = [];
  readonly #define: Define;
  readonly #forms = new Map<number, ArmForm | undefined>();
  /** The fixed bits and the selectors. */
  readonly formMask: number;

  constructor(layout: string, define: Define, registerBits = 5) {
    let [digits, formMask] = ['', ''];
    const tokens = layout.replace(/\(([01]+)\)/g, (_, bits) => `#ignored:${bits.length}`);
    for (const token of tokens.split(' ')) {
      const [name, width] = token.replace('#', '').split(':');
      const [fixed, isOperand] = [/^[01]+$/.test(token), token[0] === '#' || REGISTER.test(name)];
      const bits = fixed ? token.length : Number(width ?? (REGISTER.test(name) ? registerBits : 1));
      digits += fixed ? token : '.'.repeat(bits);
      formMask += (isOperand ? '0' : '1').repeat(bits);
      if (!fixed) this.#parts.push({ name, shift: 32 - digits.length, bits, isOperand });
    }
    ({ mask: this.mask, bits: this.bits } = pattern(digits));
    this.layout = layout;
    this.formMask = pattern(formMask).bits;
    this.#define = define;
  }

  formOf(word: number): ArmForm | undefined {
    if ((word & this.mask) !== this.bits) return undefined;
    const bits = word & this.formMask;
    if (!this.#forms.has(bits)) {
      const operands = this.#parts
        .filter(({ isOperand }) => isOperand)
        .map((part) => [part.name, field(part.shift, part.bits, isSigned(part))]);
      const meaning = this.#define(this.fieldsOf(bits), Object.fromEntries(operands));
      this.#forms.set(bits, meaning && { ...meaning, mask: this.formMask, bits, encoding: this });
    }
    const form = this.#forms.get(bits);
    return form?.accepts?.(word) === false ? undefined : form;
  }

  fieldsOf(word: number): Numbers {
    const read = (part: Part): number => {
      const top = word << (32 - part.shift - part.bits);
      return isSigned(part) ? top >> (32 - part.bits) : top >>> (32 - part.bits);
    };
    return Object.fromEntries(this.#parts.map((part) => [part.name, read(part)]));
  }
}

const isSigned = ({ name }: Part): boolean => name === 'simm';

export const encoding = (layout: string, define: Define): Encoding => new Encoding(layout, define);

/** A mnemonic and its operands. Those that are empty or false are left out. */
export function line(mnemonic: string, ...operands: (string | false | undefined)[]): string {
  return `${mnemonic} ${operands.filter(Boolean).join(', ')}`.trimEnd();
}

export const hex = (value: number | bigint): string => `#0x${value.toString(16)}`;
