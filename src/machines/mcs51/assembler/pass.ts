import { type Diagnostic, LoadError } from '../../../core/diagnostic.ts';
import {
  type AssembledLine,
  type AssemblySymbol,
  describePlace,
  intelHex,
  LIMITS,
  type SourcePlace,
  type Space,
  type SymbolValue,
} from './assembly.ts';
import type { EncodingContext } from './encode.ts';
import { evaluate } from './expressions.ts';
import { Segments } from './segments.ts';
import { Mcs51Symbols } from './symbols.ts';

/** What one pass leaves for the next. */
export interface Findings {
  /** By the path of each file that is assembled on its own. */
  readonly symbols: ReadonlyMap<string, ReadonlyMap<string, AssemblySymbol>>;
  readonly publics: ReadonlyMap<string, AssemblySymbol>;
  readonly bases: ReadonlyMap<string, number>;
}

/** One reading of the whole program: where it has got to, and what it has made so far. */
export class Pass implements EncodingContext {
  readonly lines: AssembledLine[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly modules = new Map<string, Mcs51Symbols>();
  readonly segments: Segments;
  symbols = new Mcs51Symbols(new Map(), new Map());
  place: SourcePlace = { file: '', line: 0 };
  /** The label that data on this line and the next belongs to. */
  label: AssemblySymbol | undefined;
  linesRead = 0;
  /** Some code is out of a jump's reach, or runs into other code. */
  isCramped = false;
  readonly shortensForwardJumps: boolean;
  readonly #earlier: Findings | undefined;
  /** The line that filled each address of code. */
  readonly #filled = new Map<number, SourcePlace>();
  /** The line being read has had its error. */
  #blamed: SourcePlace | undefined;
  #overlapsUpTo = -1;

  constructor(earlier?: Findings, shortensForwardJumps = false) {
    this.shortensForwardJumps = shortensForwardJumps;
    this.#earlier = earlier;
    this.segments = new Segments(earlier?.bases ?? new Map());
  }

  get address(): number {
    return this.segments.address;
  }

  startModule(path: string): void {
    const { symbols, publics = new Map() } = this.#earlier ?? {};
    this.symbols = new Mcs51Symbols(symbols?.get(path) ?? new Map(), publics);
    this.modules.set(path, this.symbols);
    this.segments.current = this.segments.absolute('code');
  }

  register(word: string): string | undefined {
    return this.symbols.register(word);
  }

  value(tokens: readonly string[], as?: Space): SymbolValue {
    const symbol = as && tokens.length === 1 ? this.symbols.find(tokens[0]) : undefined;
    if (symbol) symbol.usedAs = as;
    return evaluate(tokens, (name) => {
      if (name === '$') return { number: this.address, space: this.segments.current.space };
      const value = this.symbols.value(name);
      // In the first pass every name further down is unknown, and nothing that it says is kept.
      if (!value && this.#earlier && this.#mayReport) this.error(...this.symbols.whyUnknown(name));
      // This stand-in is a byte with bits, so that the line keeps its length.
      return value ?? { number: 0x20, isForward: true };
    });
  }

  emit(bytes: readonly number[], isInstruction: boolean): void {
    const { address, place, segments } = this;
    if (segments.current.space !== 'code') {
      this.error(
        `Code and constants cannot go in ${segments.current.space.toUpperCase()} memory.`,
        'Write CSEG first. DS makes room for a variable.',
      );
      return;
    }
    if (isInstruction) this.label = undefined;
    this.reserve(bytes.length);
    const other = bytes.map((_, i) => this.#filled.get(address + i)).find(Boolean);
    if (other && address !== this.#overlapsUpTo) {
      this.warn(
        `This overwrites the code of ${describePlace(other, place.file)}, at ${intelHex(address)}.`,
        'Move the ORG above it further on.',
      );
    }
    if (other) [this.#overlapsUpTo, this.isCramped] = [address + bytes.length, true];
    for (const i of bytes.keys()) this.#filled.set(address + i, place);
    this.lines.push({ address, bytes, isInstruction, place });
  }

  reserve(count: number): void {
    if (this.label) this.label.size = (this.label.size ?? 0) + count;
    this.segments.advance(count);
  }

  error(message: string, remedy?: string): void {
    if (this.#mayReport) this.#report('error', message, remedy);
    this.#blamed = this.place;
  }

  warn(message: string, remedy?: string): void {
    // Warnings leave room for errors.
    const hasRoom = this.diagnostics.length < LIMITS.diagnostics / 2;
    if (hasRoom && this.#mayReport) this.#report('warning', message, remedy);
  }

  /** Ends the whole assembly, at one of its limits. */
  abandon(message: string, remedy?: string): never {
    const { file, line } = this.place;
    throw new LoadError([{ severity: 'error', file, line, message, remedy }]);
  }

  findings(): Findings {
    const modules = [...this.modules];
    const publics = modules.flatMap(([, { publics, defined }]) =>
      [...defined].filter(([name]) => publics.has(name)),
    );
    return {
      symbols: new Map(modules.map(([path, { defined }]) => [path, defined])),
      publics: new Map(publics),
      bases: this.segments.place(),
    };
  }

  /** A line reports nothing after its first error, and nor does a pass that is at its limit. */
  get #mayReport(): boolean {
    return this.#blamed !== this.place && this.diagnostics.length < LIMITS.diagnostics;
  }

  #report(severity: Diagnostic['severity'], message: string, remedy?: string): void {
    const { file, line } = this.place;
    let { caller } = this.place;
    while (caller?.caller) caller = caller.caller;
    const context = caller ? ` (In the macro used on ${describePlace(caller, file)}.)` : '';
    this.diagnostics.push({ severity, file, line, message: message + context, remedy });
  }
}
