import { didYouMean } from '../../../core/spelling.ts';
import { type ChipFamily, registersOf } from '../keil/registers.ts';
import { SOURCES, vectorOf } from '../peripherals/interrupts.ts';
import { type AssemblySymbol, describePlace, fail, type SymbolValue } from './assembly.ts';
import { shown } from './tokens.ts';

export const REGISTER = /^(?:A|AB|C|DPTR|PC|R[0-7])$/i;
const VECTORS = ['EXTI0', 'TIMER0', 'EXTI1', 'TIMER1', 'SINT', 'TIMER2'];
/** `P1_0` and `P10` are C's. */
const PIN_OF_C = /^(?:P\d|ACC|B)_?\d$/;

/** The names that need no definition. A program may still define them itself. */
export function predefined(family: ChipFamily): ReadonlyMap<string, SymbolValue> {
  const names = new Map<string, SymbolValue>([['RESET', { number: 0, space: 'code' }]]);
  for (const source of SOURCES.keys())
    names.set(VECTORS[source], { number: vectorOf(source), space: 'code' });
  for (const [name, { kind, address }] of registersOf(family)) {
    if (!PIN_OF_C.test(name))
      names.set(name, { number: address, space: kind === 'sfr' ? 'data' : kind });
  }
  return names;
}

const STANDARD = predefined('standard');

/** One source file's names, in one pass. Letter case does not count. */
export class Mcs51Symbols {
  readonly defined = new Map<string, AssemblySymbol>();
  readonly publics = new Set<string>();
  readonly externals = new Set<string>();
  predefined = STANDARD;
  /** The register bank that `AR0` to `AR7` mean. */
  bank = 0;
  /** What the last pass found, here and in other files. It serves for names further down. */
  readonly #earlier: ReadonlyMap<string, AssemblySymbol>;
  readonly #shared: ReadonlyMap<string, AssemblySymbol>;

  constructor(
    earlier: ReadonlyMap<string, AssemblySymbol>,
    shared: ReadonlyMap<string, AssemblySymbol>,
  ) {
    this.#earlier = earlier;
    this.#shared = shared;
  }

  define(symbol: AssemblySymbol): void {
    const { name, kind, number, text, place } = symbol;
    if (REGISTER.test(name))
      fail(`${name} is a register, so it cannot be given a meaning.`, 'Choose another name.');
    const old = this.defined.get(name.toUpperCase());
    const isSame =
      kind === 'constant' && old?.kind === kind && old.number === number && old.text === text;
    if (old && !isSame && !(old.kind === 'changing' && kind === 'changing')) {
      const remedy =
        place.caller && kind === 'label'
          ? `In a macro, write LOCAL ${name} first.`
          : old.name === name
            ? undefined
            : 'Letter case does not count.';
      fail(`${name} is already defined, on ${describePlace(old.place, place.file)}.`, remedy);
    }
    this.defined.set(name.toUpperCase(), symbol);
  }

  find(name: string): AssemblySymbol | undefined {
    const key = name.toUpperCase();
    return (
      this.defined.get(key) ?? (this.externals.has(key) ? this.#shared : this.#earlier).get(key)
    );
  }

  /** The register that a word is or stands for, in upper case. */
  register(word: string): string | undefined {
    if (REGISTER.test(word)) return word.toUpperCase();
    const symbol = this.find(word);
    return symbol?.kind === 'macro' ? undefined : symbol?.text;
  }

  value(name: string): SymbolValue | undefined {
    const key = name.toUpperCase();
    if (this.register(name))
      fail(`${name} is a register, and a number or an address is needed here.`);
    const symbol = this.find(name);
    if (symbol)
      return { number: symbol.number, space: symbol.space, isForward: !this.defined.has(key) };
    if (/^AR[0-7]$/.test(key)) return { number: this.bank * 8 + Number(key[2]), space: 'data' };
    return this.predefined.get(key);
  }

  /** The message and the remedy for a name that has no value. */
  whyUnknown(name: string): [string, string | undefined] {
    if (this.externals.has(name.toUpperCase()))
      return [`No file in this folder has PUBLIC ${name}.`, undefined];
    const known = [
      ...Array.from(this.#earlier.values(), (each) => each.name),
      ...this.predefined.keys(),
    ];
    const remedy = /^[\da-f]+h$/i.test(name)
      ? `A number starts with a digit: write 0${name}.`
      : didYouMean(name, known);
    return [`${shown(name)} is not defined.`, remedy];
  }
}
