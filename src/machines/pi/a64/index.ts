/**
 * The 64-bit ARM CPU of the Pi 3 and Pi 4: ARMv8.0 with CRC, on one core with no MMU.
 *
 * - `instructions/`: the table, written with `../arm/encoding`, `registers` and `flags`.
 * - `float/`: floating point on one lane, in WebAssembly and exactly.
 * - `core`: the table's calls, on the engine.
 * - `system-state`, `system-registers`, `syndrome`: exceptions and what controls them.
 */
import type { CpuType } from '../cpu.ts';
import { A64Core } from './core.ts';
import { decode, disassemble } from './instructions/index.ts';
import { range } from './instructions/lanes.ts';
import { GENERAL_NAMES, VECTOR_NAMES } from './register-list.ts';
import { LINK, SP, x } from './registers.ts';

export const A64: CpuType = {
  name: 'A64',
  pointerBytes: 8,
  loadAddress: 0x8_0000,
  dwarfRegisters: [...GENERAL_NAMES, 'pc', ...Array(31).fill(undefined), ...VECTOR_NAMES],
  generalRegisters: [...range(LINK + 1), SP].map((index) => x(index)),
  linkRegister: LINK,
  // x19 to x29, sp, and v8 to v15.
  preserved: [...range(30).slice(19), 31, ...range(80).slice(72)],
  stackPointer: x(SP),
  create: (board) => new A64Core(board),
  decode,
  disassemble,
};
