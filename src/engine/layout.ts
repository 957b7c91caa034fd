/**
 * The layout of a machine's one WebAssembly memory, which the engine calls its arena. Generated code
 * reaches the parts below at fixed offsets. Guest RAM, decoded instructions and `RamScanner`'s copy of
 * some RAM follow them. Most of the arena is never touched, and the operating system gives that part
 * no memory.
 */

import { PAGE_BYTES } from '../core/pages.ts';
import { BLOCK_BYTES } from '../core/written-blocks.ts';
import { INSTRUCTION_BYTES } from './architecture.ts';

/** How many more instructions the burst may start. A call to the machine can lower it. */
export const LEFT = 0;
/** The address of the last instruction that the interpreter started. */
export const LAST = 4;
/** How many instructions of the burst compiled code has run. */
export const COMPILED = 8;
/** All ones while an unaligned access must take the slow path, or else zero. */
export const ALIGNMENT = 12;
/** The bytes of a load or store on their way between the interpreter and the slow path. */
export const TRANSFER = 16;
/** The base address with which an inline cache has just missed. */
export const MISSED_BASE = 32;

/** The saved state starts here, and runs to the end of the CPU's registers. */
export const PC = 48;
/** With delay slots: how many instructions end before a jump lands, and where it will. */
export const DELAY = 52;
export const DELAY_TARGET = 56;
export const REGISTERS = 64;
export const REGISTERS_END = 2048;

/** Each kind of access has its own TLB. A narrow store is one of less than a word. */
export const ACCESSES = ['load', 'store', 'narrowStore'] as const;
export type Access = (typeof ACCESSES)[number];

export const storeAccess = (size: number): Access => (size < 4 ? 'narrowStore' : 'store');

/**
 * The free-running counters that compiled code has read in this burst, by their addresses. Each has
 * the ticks that it will have counted when `LEFT` is 0, and the ticks in one count, as floats.
 */
export const COUNTER = { address: 0, ticksAtEnd: 8, ticksPerCount: 16, bytes: 32 } as const;
export const COUNTERS = REGISTERS_END;
export const COUNTER_SLOTS = 4;

/**
 * An inline cache has three fields: the lowest base address that hits, how many aligned addresses
 * hit, and what to add to an address for its offset in the arena. The caches lie low in the arena,
 * where fixed offsets are quickest.
 */
export const INLINE_CACHE = { start: 0, count: 8, shift: 12, bytes: 16 } as const;
export const INLINE_CACHES = COUNTERS + COUNTER_SLOTS * COUNTER.bytes;
export const MOST_INLINE_CACHES = 65536;

/** A TLB entry is a range of addresses that is plain RAM, and the arena offset of its first byte. */
export const TLB_ENTRY = { start: 0, length: 4, offset: 8, bytes: 16 } as const;
export const TLB_SLOTS = 4096;
const TLBS = INLINE_CACHES + MOST_INLINE_CACHES * INLINE_CACHE.bytes;

export function tlbOf(access: Access): number {
  return TLBS + ACCESSES.indexOf(access) * TLB_SLOTS * TLB_ENTRY.bytes;
}

export function tlbSlot(address: number): number {
  return ((address >>> 12) ^ (address >>> 20)) & (TLB_SLOTS - 1);
}

/**
 * Each decoded instruction has a record: which case of the interpreter runs it, its word, how often
 * it has been interpreted, its entry point, and its computed values.
 */
export const RECORD = { kind: 0, word: 4, count: 8, entry: 12, computed: 16, bytes: 32 } as const;
export const RECORD_PAGE_BYTES = (PAGE_BYTES / INSTRUCTION_BYTES) * RECORD.bytes;

/**
 * The kinds of record. From `FIRST_FORM` on come the listed forms, then unlisted ones as they are
 * met.
 */
export const UNDECODED = 0;
export const UNDEFINED = 1;
export const FIRST_FORM = 2;

/**
 * A record's entry is 0, or `STOP`, or a region's index in the function table with an entry point's
 * number.
 */
export const STOP = -1;
export const BLOCK_BITS = 16;

/** The records of every page that has none of its own, all `UNDECODED`. */
export const EMPTY_RECORDS = TLBS + ACCESSES.length * TLB_SLOTS * TLB_ENTRY.bytes;
/** For each page of the address space, how far its records lie from `EMPTY_RECORDS`. */
export const RECORD_DIRECTORY = EMPTY_RECORDS + RECORD_PAGE_BYTES;

export const wholeBlocks = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
export const RAM = wholeBlocks(RECORD_DIRECTORY + (2 ** 32 / PAGE_BYTES) * 4);

export const WASM_PAGE_BYTES = 65536;
