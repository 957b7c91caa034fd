import type { Image } from '../image.ts';
import { decode, FORMS, type Form, operandsOf } from '../instructions/index.ts';
import { type Range, within } from '../layout.ts';
import { Region } from './region.ts';

/** Each address of code has a record: its word, the address that its label names, and its kind. */
export const RECORD = { word: 0, destination: 4, kind: 8, bytes: 12 } as const;

/**
 * It also has a note, which is no state: how often the interpreter has run it, its gate, and what
 * going through that has gained of late. A gate is 0, or `STOP`, or a way into compiled code: a
 * region's place in the table, then an entry of that region.
 */
export const NOTE = { heat: 0, gate: 4, gain: 8, bytes: 12 } as const;
export const STOP = -1;
export const ENTRY_BITS = 16;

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

/** How many addresses in `range` can hold an instruction. */
export function codeLength(image: Image, range: Range, writable: boolean): number {
  const last = image.text.findLast(({ address }) => within(range, address));
  const end = writable ? range.end : last ? last.address + 4 * last.words.length : range.start;
  return (end - range.start) / 4;
}

/** How many records and notes there are, and where each table starts in the arena. */
export interface Placing {
  readonly count: number;
  readonly records: number;
  readonly notes: number;
}

/** A text segment, decoded. */
export class Code {
  /** Code is state only where the program can change it. */
  private readonly changeable: Region | null;
  readonly #range: Range;
  readonly #records: Int32Array;
  readonly #notes: Int32Array;
  readonly #placing: Placing;
  #written: ((address: number) => void) | undefined;

  /** `room` is for the records and then the notes. */
  constructor(image: Image, range: Range, room: Uint8Array, writable: boolean) {
    const length = codeLength(image, range, writable);
    const split = length * RECORD.bytes;
    this.changeable = writable ? new Region(room.subarray(0, split)) : null;
    this.#range = range;
    this.#records = new Int32Array(room.buffer, room.byteOffset, split / 4);
    this.#notes = new Int32Array(room.buffer, room.byteOffset + split, (length * NOTE.bytes) / 4);
    this.#placing = { count: length, records: room.byteOffset, notes: room.byteOffset + split };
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

  get placing(): Placing {
    return this.#placing;
  }

  /** No instruction lies this many words from the start, or more. */
  get length(): number {
    const { count, records } = this.#placing;
    const bytes = this.changeable ? this.changeable.reached[1] - records : Number.POSITIVE_INFINITY;
    return Math.min(count, Math.floor(bytes / RECORD.bytes));
  }

  /** `part` is an offset from `NOTE`. */
  note(address: number, part: number): number {
    return this.#notes[this.#noteIndex(address) + part / 4];
  }

  setNote(address: number, part: number, value: number): void {
    this.#notes[this.#noteIndex(address) + part / 4] = value;
  }

  /** Adds each instruction's heat to its total, and starts to count afresh. */
  moveHeatTo(totals: Float64Array): void {
    const notes = this.#notes;
    for (let i = 0, { length } = this; i < length; i++) {
      const index = (i * NOTE.bytes + NOTE.heat) >> 2;
      if (notes[index] === 0) continue;
      totals[i] += notes[index] >>> 0;
      notes[index] = 0;
    }
  }

  /** Sets the one listener to what the program stores here. */
  onWrite(listener: (address: number) => void): void {
    this.#written = listener;
  }

  /** The address is in its range, with or without an instruction. */
  holds(address: number): boolean {
    return address >= this.#range.start && address < this.#range.end;
  }

  has(address: number): boolean {
    return (address & 3) === 0 && this.#records[this.#indexOf(address) + RECORD.kind / 4] > 0;
  }

  at(address: number): Instruction | undefined {
    if (!this.has(address)) return undefined;
    const index = this.#indexOf(address);
    const kind = this.#records[index + RECORD.kind / 4];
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
    this.changeable?.reach(this.#placing.records + 4 * index, RECORD.bytes);
    this.#records[index + RECORD.word / 4] = word;
    this.#records[index + RECORD.destination / 4] = farTarget ?? destination ?? 0;
    this.#records[index + RECORD.kind / 4] = (form && KINDS.get(form)) ?? UNDEFINED;
    this.#written?.(address);
  }

  #noteIndex(address: number): number {
    return ((address - this.#range.start) >>> 2) * (NOTE.bytes / 4);
  }

  #indexOf(address: number): number {
    return ((address - this.#range.start) / 4) * (RECORD.bytes / 4);
  }
}
