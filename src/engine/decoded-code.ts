/**
 * The instructions that a machine has decoded, and their records for the interpreter. Each is decoded
 * when it is first needed, and forgotten when its word changes. None of this is state.
 */

import { PAGE_BYTES } from '../core/pages.ts';
import type { Range } from '../core/ranges.ts';
import { type Form, INSTRUCTION_BYTES, type Instruction } from './architecture.ts';
import {
  EMPTY_RECORDS,
  RECORD,
  RECORD_DIRECTORY,
  RECORD_PAGE_BYTES,
  STOP,
  UNDECODED,
  UNDEFINED,
} from './layout.ts';

/**
 * Room for the records of 4 MiB of code. If a program runs more, all records are dropped and
 * remade.
 */
const MOST_PAGES = 1024;

/** `moveCountsTo` skips counts below this, since most of a large program hardly runs. */
const LEAST_COUNT = 64;

interface Page {
  /** Where its records are in the arena. */
  readonly records: number;
  /** By their place in the page. */
  readonly instructions: (Instruction | undefined)[];
  /** No instruction of the page has been decoded outside this range. */
  start: number;
  end: number;
}

export interface CodeSource {
  /** Decodes what is at an aligned address now. Returns undefined if no instruction can be there. */
  fetch(address: number): Instruction | undefined;
  /** The kind of record that makes the interpreter run a form. */
  kindOf(form: Form): number;
  decoded(address: number): void;
  /** Called with the addresses of instructions that have changed, and so have been forgotten. */
  changed(addresses: readonly number[]): void;
}

const pageOf = (address: number): number => Math.floor(address / PAGE_BYTES);
const indexOf = (address: number): number => (address & (PAGE_BYTES - 1)) >>> 2;

/** How much of the arena the records need, for code in these ranges. */
export function recordBytes(ranges: readonly Range[]): number {
  const pages = ranges.reduce((sum, { start, end }) => sum + pageOf(end) - pageOf(start) + 1, 0);
  return Math.min(pages, MOST_PAGES) * RECORD_PAGE_BYTES;
}

export function sameInstruction(a: Instruction, b: Instruction | undefined): boolean {
  return a.word === b?.word && a.computed.every((value, i) => value === b.computed[i]);
}

export class DecodedCode {
  /** An instruction could not be decoded for lack of room. */
  full = false;
  readonly #data: DataView;
  readonly #room: Range;
  readonly #source: CodeSource;
  readonly #pages = new Map<number, Page>();
  #stops: ReadonlySet<number> = new Set();

  /** `room` is the part of the arena for records. */
  constructor(arena: ArrayBufferLike, room: Range, source: CodeSource) {
    this.#data = new DataView(arena);
    this.#room = room;
    this.#source = source;
  }

  /** The instructions before which a burst ends. */
  get stops(): ReadonlySet<number> {
    return this.#stops;
  }

  /** Clears the entry points at the old stops and at the new ones. */
  set stops(stops: ReadonlySet<number>) {
    const affected = [...this.#stops, ...stops];
    this.#stops = new Set(stops);
    for (const address of affected) this.setEntry(address, 0);
  }

  at(address: number): Instruction | undefined {
    if (address % INSTRUCTION_BYTES !== 0) return undefined;
    return this.decodedAt(address) ?? this.#decode(address);
  }

  /** Like `at`, but it decodes nothing. */
  decodedAt(address: number): Instruction | undefined {
    if (address % INSTRUCTION_BYTES !== 0) return undefined;
    return this.#pages.get(pageOf(address))?.instructions[indexOf(address)];
  }

  /** Whether this byte is part of a decoded instruction. */
  holds(address: number): boolean {
    return this.#pages.get(pageOf(address))?.instructions[indexOf(address)] !== undefined;
  }

  /** A stop takes the place of any entry point. */
  setEntry(address: number, entry: number): void {
    const page = this.#pages.get(pageOf(address));
    if (!page?.instructions[indexOf(address)] || address % INSTRUCTION_BYTES !== 0) return;
    this.#set(recordOf(page, address) + RECORD.entry, this.#stops.has(address) ? STOP : entry);
  }

  /** Adds to `totals` how often each address was interpreted, and starts to count afresh. */
  moveCountsTo(totals: Map<number, number>): void {
    for (const page of this.#pages.values()) {
      for (let address = page.start; address < page.end; address += INSTRUCTION_BYTES) {
        const offset = recordOf(page, address) + RECORD.count;
        const count = this.#data.getUint32(offset, true);
        if (count < LEAST_COUNT) continue;
        totals.set(address, (totals.get(address) ?? 0) + count);
        this.#set(offset, 0);
      }
    }
  }

  /**
   * The range around this address that holds no decoded instruction. Empty if the address holds
   * one.
   */
  gapAround(address: number): Range {
    let [start, end] = [0, 2 ** 32];
    for (const page of this.#pages.values()) {
      if (page.end <= address) start = Math.max(start, page.end);
      else if (page.start > address) end = Math.min(end, page.start);
      else {
        for (let other = page.start; other < page.end; other += INSTRUCTION_BYTES) {
          if (!page.instructions[indexOf(other)]) continue;
          if (other > address) end = Math.min(end, other);
          else start = Math.max(start, other + INSTRUCTION_BYTES);
        }
      }
    }
    return { start, end };
  }

  /** Forgets the instructions in these ranges that are no longer what was decoded. */
  recheck(ranges: readonly Range[]): void {
    const changed: number[] = [];
    for (const { start, end } of ranges) {
      for (let number = pageOf(start); number * PAGE_BYTES < end; number++) {
        const page = this.#pages.get(number);
        if (!page) continue;
        const first = Math.max(page.start, start - (start % INSTRUCTION_BYTES));
        for (let at = first; at < Math.min(end, page.end); at += INSTRUCTION_BYTES) {
          const instruction = page.instructions[indexOf(at)];
          if (!instruction || sameInstruction(instruction, this.#source.fetch(at))) continue;
          page.instructions[indexOf(at)] = undefined;
          this.#set(recordOf(page, at) + RECORD.kind, UNDECODED);
          this.#set(recordOf(page, at) + RECORD.entry, 0);
          changed.push(at);
        }
      }
    }
    if (changed.length > 0) this.#source.changed(changed);
  }

  /** Forgets everything. Never call it during a burst. */
  clear(): void {
    const used = this.#pages.size * RECORD_PAGE_BYTES;
    new Uint8Array(this.#data.buffer, this.#room.start, used).fill(0);
    for (const number of this.#pages.keys()) this.#set(RECORD_DIRECTORY + 4 * number, 0);
    this.#pages.clear();
    this.full = false;
  }

  #decode(address: number): Instruction | undefined {
    const instruction = this.#source.fetch(address);
    const page = instruction && (this.#pages.get(pageOf(address)) ?? this.#addPage(address));
    if (!page) return undefined;
    const record = recordOf(page, address);
    page.instructions[indexOf(address)] = instruction;
    page.start = Math.min(page.start, address);
    page.end = Math.max(page.end, address + INSTRUCTION_BYTES);
    const { form } = instruction;
    this.#set(record + RECORD.kind, form ? this.#source.kindOf(form) : UNDEFINED);
    this.#set(record + RECORD.word, instruction.word);
    this.#set(record + RECORD.entry, this.#stops.has(address) ? STOP : 0);
    for (let i = 0; i < instruction.computed.length; i++) {
      const value = BigInt(instruction.computed[i]);
      this.#data.setBigInt64(record + RECORD.computed + 8 * i, value, true);
    }
    this.#source.decoded(address);
    return instruction;
  }

  #addPage(address: number): Page | undefined {
    const records = this.#room.start + this.#pages.size * RECORD_PAGE_BYTES;
    this.full = records >= this.#room.end;
    if (this.full) return undefined;
    const page = {
      records,
      instructions: Array(PAGE_BYTES / INSTRUCTION_BYTES),
      start: address,
      end: address,
    };
    this.#pages.set(pageOf(address), page);
    this.#set(RECORD_DIRECTORY + 4 * pageOf(address), records - EMPTY_RECORDS);
    return page;
  }

  #set(offset: number, value: number): void {
    this.#data.setInt32(offset, value, true);
  }
}

function recordOf({ records }: Page, address: number): number {
  return records + indexOf(address) * RECORD.bytes;
}
