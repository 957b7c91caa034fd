import type { Breakpoint, CodeLocation, ListedInstruction, SourceLine } from './api.ts';
import type { Statement, TargetCode, TargetCpu } from './target.ts';

const MAX_LISTED = 5000;

/** Which of an instruction's statements is shown: the outermost that it starts, or else its own. */
export function shownLevel(statements: readonly Statement[]): number {
  const level = statements.findIndex(({ first }) => first);
  return level < 0 ? statements.length - 1 : level;
}

/** Maps addresses to source lines, and lines to addresses. */
export class SourceMap {
  readonly #cpu: TargetCpu;
  readonly #code: TargetCode;
  /** The first instructions of each line, by file and line. */
  readonly #starts = new Map<string, Map<number, number[]>>();
  readonly #texts = new Map<string, readonly string[]>();

  constructor(cpu: TargetCpu) {
    const { code } = cpu;
    this.#cpu = cpu;
    this.#code = code;
    for (const [file, text] of code.sources) this.#texts.set(file, text.split(/\r\n?|\n/));
    for (const address of code.addresses) {
      for (const { file, line, first } of code.statementsAt(address)) {
        if (!first) continue;
        const lines = this.#starts.get(file) ?? new Map<number, number[]>();
        const addresses = lines.get(line) ?? [];
        addresses.push(address);
        this.#starts.set(file, lines.set(line, addresses));
      }
    }
  }

  site(address: number): CodeLocation {
    const lines = this.#code
      .statementsAt(address)
      .map(({ file, line }): SourceLine => ({ file, line }));
    const line = lines[this.levelAt(address)] ?? null;
    return { address, hex: this.#code.hex(address), line, lines };
  }

  /** How many macros deep the line to show is, or -1 where there is no line. */
  levelAt(address: number): number {
    return shownLevel(this.#code.statementsAt(address));
  }

  /** Whether a line that is at most this many macros deep starts here. */
  startsLine(address: number, level: number): boolean {
    return this.#code.statementsAt(address).some(({ first }, i) => first && i <= level);
  }

  /** Null where there is no code. */
  resolve(wanted: Breakpoint): { place: Breakpoint; addresses: readonly number[] } | null {
    if ('address' in wanted) {
      return this.#lengthAt(wanted.address) ? { place: wanted, addresses: [wanted.address] } : null;
    }
    const { file } = wanted;
    const [found] = [...(this.#starts.get(file) ?? [])]
      .filter(([line]) => line >= wanted.line)
      .sort(([a], [b]) => a - b);
    return found ? { place: { file, line: found[0] }, addresses: found[1] } : null;
  }

  listing(around: number, before: number, after: number): ListedInstruction[] {
    const code = this.#code;
    const earlier = code.addresses.filter((address) => address < around);
    const addresses = earlier.slice(Math.max(0, earlier.length - Math.min(before, MAX_LISTED)));
    const wanted = addresses.length + 1 + Math.min(after, MAX_LISTED);
    // The program may have jumped into the middle of what was taken for an instruction.
    let next: number | undefined = around;
    while (next !== undefined && addresses.length < wanted) {
      const address: number = next;
      const length = this.#lengthAt(address);
      if (length) addresses.push(address);
      next = length ? address + length : code.addresses.find((each) => each > address);
    }
    return addresses.map((address) => {
      const site = this.site(address);
      const starts = site.line && this.startsLine(address, site.lines.length) ? site.line : null;
      const source = (starts && this.#texts.get(starts.file)?.[starts.line - 1]?.trim()) ?? null;
      const label = code.labels.get(address) ?? null;
      const shown = this.#cpu.copiedInstruction?.(address) ?? code.disassemble(address);
      return { ...site, code: shown.code, text: shown.text, label, source };
    });
  }

  #lengthAt(address: number): number | undefined {
    return (this.#code.at(address) ?? this.#cpu.copiedInstruction?.(address))?.length;
  }
}
