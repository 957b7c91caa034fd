import { type Range, rangeAt } from '../../../core/ranges.ts';
import { CallFrames, type UnwindRule } from './dwarf/call-frames.ts';
import { AT } from './dwarf/constants.ts';
import { readUnits } from './dwarf/entries.ts';
import type { FrameState } from './dwarf/expression.ts';
import { debugSections } from './dwarf/forms.ts';
import { type LineRow, type LineTable, readLineTable } from './dwarf/lines.ts';
import { type DwarfScope, readScopes, scopesAt } from './dwarf/scopes.ts';
import { type DwarfVariable, isVariable, variableAt } from './dwarf/variables.ts';
import type { ElfFile } from './file.ts';
import { ElfError } from './reader.ts';
import { readStabs } from './stabs.ts';
import { ElfSymbols } from './symbols.ts';

/** Where an instruction came from, as far as the ELF file says. */
export interface InstructionSource {
  readonly function?: string;
  /** As the build saw it, so perhaps on another computer. */
  readonly file?: string;
  readonly line?: number;
}

/** A function that an instruction is part of, which is a level of inlining. */
export interface SourceFrame extends InstructionSource {
  /** The function or inlined call, then its blocks that hold the instruction. */
  readonly scopes: readonly DwarfScope[];
}

interface FunctionRange extends Range {
  readonly scope: DwarfScope;
}

const LANG_ASSEMBLER = 0x8001;
const NO_LINES: LineTable = { files: [], sequences: [] };

/** What an ELF file says of its program's source. Damage leaves things out, and never throws. */
export class ElfDebugInfo {
  /** The first damage that has been met, as an `ElfError` words it. */
  problem: string | undefined;
  readonly symbols: ElfSymbols;
  /** In order of address. */
  readonly rows: readonly LineRow[];
  /** The compiled functions, in order of address. */
  readonly functions: readonly FunctionRange[];
  readonly globals: readonly DwarfVariable[];
  readonly #frames: CallFrames | undefined;

  constructor(elf: ElfFile) {
    const symbols = new ElfSymbols(elf);
    // A linker moves what it discards to address 0, where only the start-up code can really be.
    const isLive = ({ start, end }: Range): boolean =>
      start > 0 ? symbols.isCode(start) : symbols.at(0)?.symbol.size === end;
    const tables = new Map<number, LineTable>();
    const units = (this.#attempt(() => readUnits(debugSections(elf))) ?? []).map((root) => {
      const offset = root.number(AT.stmtList) ?? -1;
      if (offset >= 0 && !tables.has(offset)) {
        tables.set(offset, this.#attempt(() => readLineTable(root, offset)) ?? NO_LINES);
      }
      const { files, sequences } = tables.get(offset) ?? NO_LINES;
      const isAssembly = root.number(AT.language) === LANG_ASSEMBLER;
      const scopes = isAssembly ? undefined : this.#attempt(() => readScopes(root, files));
      return { isAssembly, sequences, ...scopes };
    });
    const live = units.flatMap(({ isAssembly, sequences }) =>
      sequences.filter((rows) => {
        const [{ start }, { end }] = [rows[0], rows[rows.length - 1]];
        return isAssembly || start > 0 ? symbols.isCode(start) : isLive({ start, end });
      }),
    );
    const stabs = this.#attempt(() => readStabs(elf, (at) => rangeAt(symbols.code, at))) ?? [];

    this.symbols = symbols;
    this.rows = [...new Set(live), stabs].flat().sort((a, b) => a.start - b.start);
    this.functions = units
      .flatMap(({ functions = [] }) => functions)
      .flatMap((scope) => scope.ranges.filter(isLive).map((range) => ({ ...range, scope })))
      .sort((a, b) => a.start - b.start);
    this.globals = units
      .flatMap(({ globals = [] }) => globals)
      .flatMap((entry) => this.#attempt(() => variableAt(entry)) ?? []);
    this.#frames = this.#attempt(() => new CallFrames(elf, isLive));
  }

  /** Every source file that has code, as the build saw it. */
  get files(): Set<string> {
    return new Set(this.rows.map(({ file }) => file));
  }

  /** The innermost function and its line. */
  locate(address: number): InstructionSource {
    const { scopes: _, ...location } = this.framesAt(address).at(-1) as SourceFrame;
    return location;
  }

  /** The function that holds an address, and then each call inlined there. */
  framesAt(address: number): SourceFrame[] {
    const row = rangeAt(this.rows, address);
    const own = row?.line ? { file: row.file, line: row.line } : {};
    const outermost = rangeAt(this.functions, address)?.scope;
    if (!outermost) {
      const name = this.symbols.isCode(address) ? this.symbols.at(address)?.symbol.name : undefined;
      return [{ function: name, ...own, scopes: [] }];
    }
    const levels: DwarfScope[][] = [];
    for (const scope of scopesAt(outermost, address)) {
      if (scope.name === undefined) levels.at(-1)?.push(scope);
      else levels.push([scope]);
    }
    return levels.map((scopes, i) => ({
      function: scopes[0].name,
      ...(levels[i + 1]?.[0].call ?? own),
      scopes,
    }));
  }

  /** The variables in view at one level of `framesAt`, less those that an inner block hides. */
  localsAt(pc: number, level: number, frame: FrameState): DwarfVariable[] {
    const frames = this.framesAt(pc);
    const owner = frames[0].scopes[0]?.entry;
    const found = (frames[level]?.scopes ?? [])
      .flatMap(({ entry }) => entry.children)
      .flatMap(
        (entry) =>
          this.#attempt(() => (isVariable(entry) ? variableAt(entry, pc, frame, owner) : [])) ?? [],
      );
    return [...new Map(found.map((each) => [each.name, each])).values()];
  }

  unwindRuleAt(pc: number): UnwindRule | undefined {
    return this.#attempt(() => this.#frames?.ruleAt(pc));
  }

  #attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ElfError)) throw error;
      this.problem ??= error.message;
      return undefined;
    }
  }
}
