import type { InstructionFlow, Statement, TargetCode } from '../../../debug/target.ts';
import { EMPTY, type Rom } from '../cpu/rom.ts';
import { hex } from '../cpu/sfr.ts';
import { destinationOf, disassemble } from '../disassembler.ts';
import { instructionAt, successors } from '../flow.ts';
import { decode, isReturn } from '../instructions.ts';
import { SOURCES, vectorOf } from '../peripherals/interrupts.ts';
import { type CFunction, functionAt, type Mcs51DebugInfo } from './debug-info.ts';

/** Firmware, for the debugger. Without a debug file, only its jumps say what is code. */
export class Mcs51Code implements TargetCode {
  readonly language = 'mcs51';
  readonly sources: ReadonlyMap<string, string>;
  readonly labels = new Map<number, string>();
  readonly roots: number[] = [];
  readonly addresses: number[] = [];
  /** Every address that holds something, since the program may jump to any. */
  readonly filled: number[] = [];
  readonly rom: Rom;
  readonly #info: Mcs51DebugInfo;
  readonly #statements: Map<number, readonly Statement[]>;

  constructor(rom: Rom, info: Mcs51DebugInfo) {
    this.rom = rom;
    this.#info = info;
    this.sources = info.sources;
    this.#statements = new Map(info.assembled?.statements);
    const [starts, covered] = [new Set<number>(), new Set<number>()];
    const addRoot = (root: number, name: string): void => {
      this.roots.push(root);
      this.labels.set(root, name);
      const waiting = [root];
      for (const address of waiting) {
        const instruction = starts.has(address) ? undefined : this.at(address);
        if (!instruction) continue;
        starts.add(address);
        for (let i = 0; i < instruction.length; i++) covered.add(address + i);
        waiting.push(...instruction.next, ...(instruction.calls ? [instruction.calls] : []));
      }
    };
    addRoot(0, '(reset)');
    for (const { start, name } of info.functions) addRoot(start, name);
    for (const [source, name] of SOURCES.entries()) {
      const vector = vectorOf(source);
      if (!covered.has(vector) && this.#isHandler(vector)) addRoot(vector, `(${name} interrupt)`);
    }

    for (const [address, name] of info.assembled?.labels ?? []) this.labels.set(address, name);

    // What no jump was seen to reach is read straight through, up to the next known instruction.
    for (let address = 0, next = 0; address < rom.opcodes.length; address++) {
      if (rom.opcodes[address] === EMPTY) continue;
      this.filled.push(address);
      const isKnown = starts.has(address) || info.assembled?.statements.has(address);
      if (!isKnown && (address < next || info.assembled)) continue;
      this.addresses.push(address);
      next = address + decode(rom.bytes[address]).length;
    }
    this.#placeLines();
  }

  hex(address: number): string {
    return hex(address, 4);
  }

  functionAt(address: number): CFunction | undefined {
    return functionAt(this.#info, address);
  }

  at(address: number): InstructionFlow | undefined {
    if ((this.rom.opcodes[address] ?? EMPTY) === EMPTY) return undefined;
    const { length, cycles: ticks } = decode(this.rom.bytes[address]);
    const instruction = instructionAt(this.rom, address);
    const { next, calls } = successors(this.rom, instruction);
    return {
      length,
      ticks,
      next,
      ...(calls !== undefined && { calls, returnsTo: instruction.next }),
    };
  }

  disassemble(address: number): { code: string; text: string } {
    const { bytes } = this.rom;
    const { text, length } = disassemble(bytes, address);
    const target = destinationOf(bytes, address) ?? -1;
    const isFunction = this.functionAt(target)?.start === target;
    const name = isFunction ? this.labels.get(target) : this.#info.assembled?.labels.get(target);
    const digits = Array.from(bytes.subarray(address, address + length), (byte) => hex(byte, 2));
    return {
      code: digits.map((each) => each.slice(2)).join(' '),
      text: name ? text.replace(/0x\w{4}$/, () => name) : text,
    };
  }

  statementsAt(address: number): readonly Statement[] {
    return this.#statements.get(address) ?? [];
  }

  /** Linkers put tables and other code at the vectors that are not used. */
  #isHandler(vector: number): boolean {
    const body = new Set([vector]);
    for (const address of body) {
      const instruction = decode(this.rom.bytes[address]);
      if (isReturn(instruction)) return instruction.transfer === 'interrupt-return';
      for (const next of this.at(address)?.next ?? []) body.add(next);
    }
    return false;
  }

  #placeLines(): void {
    for (const { start, last } of this.#info.functions) {
      let rest: Statement | undefined;
      for (let address = start; address <= last; address++) {
        const line = this.#info.lines.get(address);
        const first = line && (line.line !== rest?.line || line.file !== rest.file);
        if (first) rest = { ...line, first: false };
        if (rest) this.#statements.set(address, [first ? { ...line, first } : rest]);
      }
    }
  }
}
