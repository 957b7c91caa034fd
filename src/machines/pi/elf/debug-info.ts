import { AT } from './dwarf/constants.ts';
import { readUnits } from './dwarf/entries.ts';
import { debugSections } from './dwarf/forms.ts';
import { type LineRow, readLineTable } from './dwarf/lines.ts';
import type { ElfFile } from './file.ts';
import { type AddressRange, rangeAt } from './ranges.ts';
import { ElfError } from './reader.ts';

/** Where an instruction came from, as far as the ELF file says. */
export interface CodeLocation {
  readonly function?: string;
  /** As the build saw it, so perhaps on another computer. */
  readonly file?: string;
  readonly line?: number;
}

/** What an ELF file says of its program's source. Reading it never throws. */
export class DebugInfo {
  /** Why the debug information cannot be used, as an `ElfError` words it. Symbols still work. */
  readonly problem: string | undefined;
  readonly #rows: readonly LineRow[] = [];
  readonly #functions: readonly (AddressRange & { name: string })[];

  constructor(elf: ElfFile) {
    const code = elf.symbols.filter(
      ({ kind, section }) => kind !== 'mapping' && section?.executable,
    );
    this.#functions = code.map(({ name, address, size, section }) => ({
      name,
      start: address,
      end: size ? address + size : (section?.address ?? 0) + (section?.size ?? 0),
    }));
    try {
      this.#rows = readUnits(debugSections(elf))
        .flatMap((root) => {
          const offset = root.number(AT.stmtList);
          return offset === undefined ? [] : readLineTable(root, offset).sequences.flat();
        })
        .filter(({ start, end }) => end > start)
        .sort((a, b) => a.start - b.start);
    } catch (error) {
      if (!(error instanceof ElfError)) throw error;
      this.problem = error.message;
    }
  }

  locate(address: number): CodeLocation {
    const row = rangeAt(this.#rows, address);
    const name = rangeAt(this.#functions, address)?.name;
    return row?.line ? { function: name, file: row.file, line: row.line } : { function: name };
  }
}
