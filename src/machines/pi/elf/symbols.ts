/** What the symbol table alone says of a program's code and data. */

import { type Range, rangeAt } from '../../../core/ranges.ts';
import type { ElfFile, ElfSymbol, Section } from './file.ts';

/** A symbol, up to its own end or else to the next symbol. */
export interface NamedRange extends Range {
  readonly symbol: ElfSymbol;
}

export class ElfSymbols {
  /** The executable sections, less the data that the assembler has marked in them. */
  readonly code: readonly Range[];
  /** One for each address that has a name in the program, in order. */
  readonly named: readonly NamedRange[];

  constructor({ sections, symbols }: ElfFile) {
    const placed = new Map<Section | undefined, ElfSymbol[]>(
      sections.filter(({ allocated }) => allocated).map((section) => [section, []]),
    );
    for (const symbol of symbols) {
      const { address, section } = symbol;
      if (section && address >= section.address && address < section.address + section.size) {
        placed.get(section)?.push(symbol);
      }
    }
    const groups = [...placed] as [Section, ElfSymbol[]][];
    const byStart = (a: Range, b: Range): number => a.start - b.start;
    this.code = groups.flatMap(([section, own]) => codeIn(section, own)).sort(byStart);
    this.named = groups.flatMap(([section, own]) => namesIn(section, own)).sort(byStart);
  }

  isCode(address: number): boolean {
    return rangeAt(this.code, address) !== undefined;
  }

  at(address: number): NamedRange | undefined {
    return rangeAt(this.named, address);
  }
}

function codeIn(section: Section, symbols: readonly ElfSymbol[]): Range[] {
  const marks = symbols.filter(({ kind }) => kind === 'mapping');
  const end = section.address + section.bytes.length;
  // Code before any mark counts only in an executable section, but marked code runs anywhere.
  return [{ name: section.executable ? '$x' : '$d', address: section.address }, ...marks]
    .flatMap(({ name, address }, i) =>
      name.startsWith('$d') ? [] : { start: address, end: Math.min(end, marks[i]?.address ?? end) },
    )
    .filter((range) => range.end > range.start);
}

/** Of several names for one address, a linker script's `__bss_start` is the least telling. */
function rank({ name, size, global }: ElfSymbol): number {
  return 4 * Math.sign(size) + 2 * Number(!name.startsWith('__')) + Number(global);
}

function namesIn(section: Section, symbols: readonly ElfSymbol[]): NamedRange[] {
  const kept: ElfSymbol[] = [];
  for (const symbol of symbols) {
    const last = kept.at(-1);
    if (symbol.kind === 'mapping' || symbol.name.startsWith('.L')) continue;
    if (last?.address !== symbol.address) kept.push(symbol);
    else if (rank(symbol) > rank(last)) kept[kept.length - 1] = symbol;
  }
  return kept.map((symbol, i) => {
    const limit = kept[i + 1]?.address ?? section.address + section.size;
    const end = symbol.size ? Math.min(limit, symbol.address + symbol.size) : limit;
    return { symbol, start: symbol.address, end };
  });
}
