import type { Image } from '../image.ts';
import { decode, FORMS, type Form, operandsOf } from '../instructions/index.ts';
import { type Range, within } from '../layout.ts';
import { Region } from './region.ts';

/** Each address of code has a record: its word, the address that its label names, and its kind. */
export const RECORD = { word: 0, destination: 4, kind: 8, bytes: 12 } as const;

/** The kinds of record. Those from `FIRST_FORM` on follow the order of the table. */
export const NO_INSTRUCTION = 0;
export const UNDEFINED = 1;
export const FIRST_FORM = 2;

const KINDS = new Map(FORMS.map((form, i) => [form, FIRST_FORM + i]));

export interface Instruction {
  readonly address: number;
  readonly word: number;
  /** Absent where the program has stored a word that is no instruction. */
  readonly form: Form | undefined;
  readonly destination: number;
}

/** The bytes of arena that the code in `range` needs. */
export function codeBytes(image: Image, range: Range, writable: boolean): number {
  const last = image.text.findLast(({ address }) => within(range, address));
  const end = writable ? range.end : last ? last.address + 4 * last.words.length : range.start;
  return ((end - range.start) / 4) * RECORD.bytes;
}

/** A text segment, decoded. */
export class Code {
  /** Code is state only where the program can change it. */
  private readonly changeable: Region | null;
  readonly #range: Range;
  readonly #records: Int32Array;

  constructor(image: Image, range: Range, room: Uint8Array, writable: boolean) {
    this.changeable = writable ? new Region(room) : null;
    this.#range = range;
    this.#records = new Int32Array(room.buffer, room.byteOffset, room.length / 4);
    for (const { address, words } of image.text) {
      if (!within(range, address)) continue;
      for (let i = 0; i < words.length; i++) {
        this.write(address + 4 * i, words[i], image.farTargets.get(address + 4 * i));
      }
    }
  }

  get range(): Range {
    return this.#range;
  }

  get writable(): boolean {
    return this.changeable !== null;
  }

  /** Where the records start in the arena, and how many there are. */
  get offset(): number {
    return this.#records.byteOffset;
  }

  get count(): number {
    return this.#records.byteLength / RECORD.bytes;
  }

  at(address: number): Instruction | undefined {
    const index = this.#indexOf(address);
    const kind = this.#records[index + RECORD.kind / 4];
    if (!kind || address % 4 !== 0) return undefined;
    return {
      address,
      word: this.#records[index + RECORD.word / 4],
      form: kind === UNDEFINED ? undefined : FORMS[kind - FIRST_FORM],
      destination: this.#records[index + RECORD.destination / 4] >>> 0,
    };
  }

  write(address: number, word: number, farTarget?: number): void {
    const index = this.#indexOf(address);
    const form = decode(word);
    // A label is always the last operand.
    const named = form?.operands.at(-1)?.kind.endsWith('Label');
    const destination = form && named ? operandsOf(form, word, address).at(-1) : 0;
    this.changeable?.reach(this.offset + 4 * index, RECORD.bytes);
    this.#records[index + RECORD.word / 4] = word;
    this.#records[index + RECORD.destination / 4] = farTarget ?? destination ?? 0;
    this.#records[index + RECORD.kind / 4] = (form && KINDS.get(form)) ?? UNDEFINED;
  }

  #indexOf(address: number): number {
    return ((address - this.#range.start) / 4) * (RECORD.bytes / 4);
  }
}
