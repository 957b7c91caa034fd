/**
 * The one WebAssembly memory of a machine. It starts with the registers and the windows, at
 * fixed offsets, and goes on with guest memory and decoded code. Most of it is never touched, and
 * so costs address space alone.
 */
import type { Bank } from '../instructions/semantics.ts';

/** Where each bank of 32-bit registers starts. */
export const BANKS: Readonly<Record<Exclude<Bank, 'scratch'>, number>> = {
  integer: 0,
  float: 128,
  control: 256,
  flag: 384,
  hiLo: 416,
};

export const PC = 424;
/** With delayed branching: how many instructions end before a jump lands, and where it will. */
export const DELAY = 428;
export const DELAY_TARGET = 432;
/** What comes before this is state. */
export const REGISTERS_END = 436;

/** How many more instructions generated code may start. A call out of it can lower this. */
export const LEFT = 440;
/** The address of the last instruction that it started. */
export const LAST = 444;
/** How many instructions of the burst compiled code has run. */
export const COMPILED = 448;

/** Each way of touching memory has its own table of windows: see memory.ts. */
export const ACCESSES = ['load', 'store', 'narrowStore'] as const;
export type Access = (typeof ACCESSES)[number];

export const storeAccess = (size: number): Access => (size === 4 ? 'store' : 'narrowStore');

/** A window is its first address, its length, and the offset in the arena of its first byte. */
export const WINDOW_BYTES = 16;
export const WINDOW_SLOTS = 4096;

/** Compiled code keeps a window for each of its accesses, at low offsets since those are quick. */
export const SITES = 512;
export const SITE_BYTES = 12;
export const SITE_SLOTS = 65536;

const WINDOWS = SITES + SITE_SLOTS * SITE_BYTES;
const FIXED_BYTES = WINDOWS + ACCESSES.length * WINDOW_SLOTS * WINDOW_BYTES;
const WASM_PAGE = 65536;

export function windowTable(access: Access): number {
  return WINDOWS + ACCESSES.indexOf(access) * WINDOW_SLOTS * WINDOW_BYTES;
}

/** Every 4 KiB of the data and the stack has a slot to itself. */
export function windowSlot(address: number): number {
  return ((address >>> 12) ^ (address >>> 20)) & (WINDOW_SLOTS - 1);
}

/** The pages that every arena has. Told of them, V8 checks no fixed offset. */
export const FIXED_PAGES = Math.ceil(FIXED_BYTES / WASM_PAGE);

/** Hands out room, and then makes the memory, which never grows, so that views of it last. */
export class Arena {
  #size = FIXED_BYTES;

  reserve(bytes: number): number {
    const offset = Math.ceil(this.#size / 4096) * 4096;
    this.#size = offset + bytes;
    return offset;
  }

  create(): WebAssembly.Memory {
    const pages = Math.ceil(this.#size / WASM_PAGE);
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  }
}
