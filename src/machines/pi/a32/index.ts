/**
 * The 32-bit ARM CPU: ARMv6K for the Pi 1, and ARMv7 for the rest, on one core with no MMU. It has
 * neither Thumb nor floating point.
 *
 * - `instructions/`: the table, written with `../arm/encoding`, `registers` and `flags`.
 * - `core`, `calls`: the table on the engine, and the functions that it calls.
 * - `modes`, `exceptions`, `system-control`: banked registers, vectors and coprocessor 15.
 */
import type { CpuType } from '../cpu.ts';
import { A32Core } from './core.ts';
import { TABLES } from './instructions/index.ts';
import { LINK, NAMES, PC, r, SP } from './registers.ts';

export const A32: CpuType = {
  name: 'A32',
  pointerBytes: 4,
  loadAddress: 0x8000,
  dwarfRegisters: NAMES,
  generalRegisters: NAMES.slice(0, PC).map((_, index) => r(index)),
  linkRegister: LINK,
  preserved: [4, 5, 6, 7, 8, 9, 10, 11, SP],
  stackPointer: r(SP),
  create: (board) => new A32Core(board),
  // ARMv7 has all that ARMv6 has, and no rules of alignment for tools to see through.
  decode: TABLES[7].decode,
  disassemble: TABLES[7].disassemble,
};
