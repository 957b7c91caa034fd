import { PagedMemory } from '../../../core/paged-memory.ts';
import type { MipsImage } from '../image.ts';
import { decodeAt, type MipsInstruction } from '../instructions/index.ts';
import { type Range, within } from '../layout.ts';

/** Room for a word and for whether the program has stored it, at each address of the largest text. */
const STORED_BYTES = 2 * 0x40_0000;

/** Instructions by their addresses over 4, which are small integers. */
type Decoded = Map<number, MipsInstruction>;

/** Machines share the text that they cannot change, and with it all that is cached by instruction. */
const SHARED = new WeakMap<MipsImage['text'], Decoded>();

/**
 * A text segment. In MARS that is no plain memory: an address may hold no instruction at all, and an
 * instruction may lead further than its word can say.
 */
export class Text {
  /** What the program has stored here, if it may. */
  private readonly stored: PagedMemory | null = null;
  readonly #storedWords: Int32Array | undefined;
  readonly #image: MipsImage;
  readonly #range: Range;
  readonly #assembled: MipsImage['text'];
  readonly #decoded: Decoded;
  readonly #changed: ((range: Range) => void) | undefined;

  /** Given `changed`, the program may store here. It is called after each store and each restore. */
  constructor(image: MipsImage, range: Range, changed?: (range: Range) => void) {
    this.#image = image;
    this.#range = range;
    this.#assembled = image.text.filter(({ address }) => within(range, address));
    this.#changed = changed;
    this.#decoded = (changed ? undefined : SHARED.get(image.text)) ?? new Map();
    if (!changed) {
      SHARED.set(image.text, this.#decoded);
      return;
    }
    this.#storedWords = new Int32Array(STORED_BYTES / 4);
    this.stored = new PagedMemory(new Uint8Array(this.#storedWords.buffer), {
      restored: (blocks) => {
        if (blocks.length === 0) return;
        this.#decoded.clear();
        changed(range);
      },
    });
  }

  get range(): Range {
    return this.#range;
  }

  /** The part in which instructions may lie, with a margin so that the last can be compiled. */
  get executable(): Range {
    const { start, end } = this.#range;
    const ends = this.#assembled.map(({ address, words }) => address + 4 * words.length + 8);
    return {
      start,
      end: this.stored
        ? end
        : Math.min(
            end,
            ends.reduce((a, b) => Math.max(a, b), start),
          ),
    };
  }

  /** The address is in its range, with or without an instruction. */
  holds(address: number): boolean {
    return address >= this.#range.start && address < this.#range.end;
  }

  /** The instruction at an aligned address in its range. */
  at(address: number): MipsInstruction | undefined {
    let instruction = this.#decoded.get(address >>> 2);
    if (!instruction) {
      instruction = this.#decode(address);
      if (instruction) this.#decoded.set(address >>> 2, instruction);
    }
    return instruction;
  }

  write(address: number, word: number): void {
    const index = (address - this.#range.start) >>> 2;
    this.stored?.markWritten(8 * index, 8 * index + 8);
    this.#storedWords?.set([word, 1], 2 * index);
    this.#decoded.delete(address >>> 2);
    this.#changed?.({ start: address, end: address + 4 });
  }

  #decode(address: number): MipsInstruction | undefined {
    const index = (address - this.#range.start) >>> 2;
    const { delayedBranching, farTargets } = this.#image;
    const stored = this.#storedWords;
    if (stored?.[2 * index + 1]) return decodeAt(stored[2 * index], address, delayedBranching);
    const part = this.#assembled.findLast(
      (each) => address >= each.address && address < each.address + 4 * each.words.length,
    );
    if (!part) return undefined;
    const word = part.words[(address - part.address) / 4] | 0;
    return decodeAt(word, address, delayedBranching, farTargets.get(address));
  }
}
