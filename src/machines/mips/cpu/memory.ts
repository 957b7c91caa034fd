import type { Range } from '../../../core/ranges.ts';
import type { Engine } from '../../../engine/index.ts';
import type { MipsImage } from '../image.ts';
import type { MipsInstruction } from '../instructions/index.ts';
import type { Text } from './text.ts';

/** A MIPS program's memory, as system calls, boards and the debugger see it. */
export class MipsMemory {
  readonly text: Text;
  readonly kernelText: Text;
  readonly #engine: Engine;
  #onAccess: ((access: 'load' | 'store', address: number) => void) | undefined;

  constructor(image: MipsImage, engine: Engine, text: Text, kernelText: Text) {
    this.text = text;
    this.kernelText = kernelText;
    this.#engine = engine;
    for (const { address, bytes } of image.data) this.poke(address, bytes);
  }

  /** The text segment in which a jump may land on this address. */
  codeAt(address: number): Text | undefined {
    if ((address & 3) !== 0) return undefined;
    if (this.text.holds(address)) return this.text;
    return this.kernelText.holds(address) ? this.kernelText : undefined;
  }

  instructionAt(address: number): MipsInstruction | undefined {
    return this.codeAt(address)?.at(address);
  }

  /** The memory from an address on, cut short where its segment ends. */
  view(address: number, length: number): Uint8Array {
    return this.#engine.ram.view(address, length);
  }

  versionOf(view: Uint8Array): number | undefined {
    return this.#engine.ram.versionOf(view);
  }

  takeWritten(range: Range): Range[] {
    return this.#engine.ram.takeWritten(range);
  }

  takeSaved(): Range[] {
    return this.#engine.ram.takeSaved();
  }

  /** The signed word at an aligned address, if there is such an address. No hook sees this. */
  peek(address: number): number | undefined {
    if (this.codeAt(address)) return this.instructionAt(address)?.word ?? 0;
    return this.#engine.ram.wordAt(address);
  }

  /** Writes as much as fits in the segment. No hook sees this. */
  poke(address: number, bytes: Uint8Array): void {
    this.#engine.ram.write(address, bytes);
  }

  /** Sets the observer of each `load` and `store` made through this object. Instructions bypass it. */
  observe(onAccess: (access: 'load' | 'store', address: number) => void): void {
    this.#onAccess = onAccess;
  }

  /** Loads as the program does. The address and the result are unsigned. */
  load(address: number, size: number): number {
    this.#onAccess?.('load', address);
    return this.#engine.memory.load(address, size);
  }

  store(address: number, size: number, value: number): void {
    this.#onAccess?.('store', address);
    this.#engine.memory.store(address, size, value);
  }
}
