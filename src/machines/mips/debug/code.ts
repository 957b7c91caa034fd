import type { InstructionFlow, Statement, TargetCode } from '../../../debug/target.ts';
import { successorsOf } from '../../../engine/index.ts';
import type { MipsMemory } from '../cpu/memory.ts';
import { disassemble } from '../disassembler.ts';
import { callChain, type MipsImage, type Place, placeOf } from '../image.ts';
import { FIELDS, type FieldName, readField } from '../instructions/fields.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import { may } from '../instructions/usage.ts';
import { hex } from '../layout.ts';
import { V0 } from '../registers.ts';

const EXITS = [10, 17];

export function fieldOf({ word }: MipsInstruction, name: FieldName): number {
  return readField(FIELDS[name], word);
}

/** An assembled program, for the debugger. Any machine's memory serves to decode it. */
export class MipsCode implements TargetCode {
  readonly language = 'mips';
  readonly sources: ReadonlyMap<string, string>;
  readonly labels = new Map<number, string>();
  readonly roots: readonly number[];
  readonly addresses: readonly number[];
  /** How far a jump takes effect after its own address. */
  readonly slot: number;
  readonly #image: MipsImage;
  readonly #memory: MipsMemory;
  readonly #statements = new Map<number, readonly Statement[]>();

  constructor(image: MipsImage, memory: MipsMemory) {
    const { exceptionHandler } = image.layout;
    this.#image = image;
    this.#memory = memory;
    this.sources = image.sources;
    this.slot = image.delayedBranching ? 4 : 0;
    this.addresses = image.text.flatMap(({ address, words }) =>
      Array.from(words, (_, i) => address + 4 * i),
    );
    this.roots = [
      image.entry,
      ...(memory.instructionAt(exceptionHandler) ? [exceptionHandler] : []),
    ];
    const symbols = image.symbols.filter(({ kind }) => kind === 'text');
    // Of several labels for one address, a macro's or a local one is the least useful name.
    const rank = ({ name, scope }: (typeof symbols)[number]): number =>
      Number(scope !== undefined || /_M\d+$/.test(name));
    for (const symbol of symbols.toSorted((a, b) => a.address - b.address || rank(a) - rank(b))) {
      if (!this.labels.has(symbol.address)) this.labels.set(symbol.address, symbol.name);
    }
    for (const [i, root] of this.roots.entries()) {
      if (!this.labels.has(root)) this.labels.set(root, i ? '(exception handler)' : '(start)');
    }
  }

  hex(address: number): string {
    return hex(address);
  }

  decode(address: number): MipsInstruction | undefined {
    return this.#memory.instructionAt(address);
  }

  at(address: number): InstructionFlow | undefined {
    const own = this.decode(address);
    if (!own) return undefined;
    // With delayed branching, control leaves for the jump's targets from its delay slot.
    const jump = this.decode(address - this.slot);
    const next = (jump && this.#jumpTargets(jump)) ?? (this.#ends(own) ? [] : [address + 4]);
    const flow = { length: 4, ticks: 1, next };
    const { target, returnsTo } = successorsOf(own);
    return returnsTo === undefined ? flow : { ...flow, calls: target ?? null, returnsTo };
  }

  disassemble(address: number): { code: string; text: string } {
    const word = this.decode(address)?.word ?? 0;
    const text = disassemble(word, address, (target) => this.labels.get(target));
    return { code: hex(word).slice(2), text };
  }

  statementsAt(address: number): readonly Statement[] {
    let statements = this.#statements.get(address);
    if (!statements) {
      const [own, before] = [this.#chainAt(address), this.#chainAt(address - 4)];
      const fresh = own.findIndex((place, i) => place !== before[i]);
      statements = own.map(({ file, line }, i) => ({
        file,
        line,
        first: fresh >= 0 && i >= fresh,
      }));
      this.#statements.set(address, statements);
    }
    return statements;
  }

  #chainAt(address: number): Place[] {
    const place = placeOf(this.#image, address);
    return place ? callChain(place) : [];
  }

  /** Where a jump or branch may lead. Undefined for a call, and for any other instruction. */
  #jumpTargets(jump: MipsInstruction): number[] | undefined {
    const { target, next, returnsTo } = successorsOf(jump);
    if (!may(jump, 'jump') || returnsTo !== undefined) return undefined;
    return [next === undefined ? [] : next + this.slot, target ?? []].flat();
  }

  #ends({ form, address }: MipsInstruction): boolean {
    if (form?.mnemonic !== 'syscall') return form?.mnemonic === 'eret';
    // The service is set just before, or before the exit status.
    const setter = [4, 8, 12]
      .map((back) => this.decode(address - back))
      .find((each) => each && fieldOf(each, 'rt') === V0);
    const isConstant = /^(addiu?|ori)$/.test(setter?.form?.mnemonic ?? '');
    return !!setter && isConstant && EXITS.includes(fieldOf(setter, 'imm'));
  }
}
