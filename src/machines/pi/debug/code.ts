import { decodeText, type Folder } from '../../../core/files.ts';
import type { Disassembly, InstructionFlow, TargetCode } from '../../../debug/target.ts';
import type { ElfDebugInfo } from '../elf/index.ts';
import type { ImageElf } from '../image-elf.ts';
import type { ControlFlow } from './flow.ts';
import { type PlacedStatement, placeStatements } from './statements.ts';

/** An image's code, for the debugger. */
export class PiCode implements TargetCode {
  readonly language = 'arm';
  readonly sources = new Map<string, string>();
  readonly note: string | undefined;
  readonly labels = new Map<number, string>();
  readonly roots: readonly number[];
  readonly addresses: readonly number[];
  readonly flow: ControlFlow;
  readonly info: ElfDebugInfo | undefined;
  readonly #statements: ReadonlyMap<number, readonly PlacedStatement[]> = new Map();

  constructor(flow: ControlFlow, folder: Folder, elf: ImageElf | undefined, note?: string) {
    this.note = note;
    this.flow = flow;
    this.roots = flow.roots;
    this.addresses = flow.addresses;
    this.info = elf?.info;
    this.labels.set(flow.roots[0], '(start)');
    if (!elf) return;
    const { info, sources } = elf;
    for (const { start, symbol } of info.symbols.named) {
      if (info.symbols.isCode(start)) this.labels.set(start, symbol.name);
    }
    // A symbol may be mangled, or carry an optimiser's suffix such as `.constprop.0`.
    for (const { start, scope } of info.functions)
      if (scope.name) this.labels.set(start, scope.name);
    for (const path of sources.values()) {
      this.sources.set(path, decodeText(folder.read(path) ?? new Uint8Array()));
    }
    this.#statements = placeStatements(info, sources);
  }

  hex(address: number): string {
    return `0x${address.toString(16).padStart(8, '0')}`;
  }

  at(address: number): InstructionFlow | undefined {
    return this.flow.at(address);
  }

  disassemble(address: number, word = this.flow.wordAt(address) ?? 0): Disassembly {
    // An address inside some data is usually only the start of its page, so it is left as a number.
    const isNamed = (target: number): boolean =>
      this.info?.symbols.isCode(target) || this.info?.symbols.at(target)?.start === target;
    const nameOf = (target: number): string =>
      (isNamed(target) && this.nameOf(target)) || `0x${target.toString(16)}`;
    return {
      code: this.hex(word).slice(2),
      text: this.flow.cpu.disassemble(word, address, nameOf),
    };
  }

  statementsAt(address: number): readonly PlacedStatement[] {
    return this.#statements.get(address) ?? [];
  }

  /** An address as a symbol and any offset from it. */
  nameOf(address: number): string | undefined {
    const named = this.info?.symbols.at(address);
    if (!named) return undefined;
    const name = this.labels.get(named.start) ?? named.symbol.name;
    return address === named.start ? name : `${name}+${address - named.start}`;
  }
}
