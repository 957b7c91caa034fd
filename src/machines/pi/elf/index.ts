/**
 * Reads ELF files and their debug information, for any ARM core.
 *
 * - `file`, `symbols`: segments, sections and names, which are all that a loader needs.
 * - `debug-info`: lines, inlined calls, variables and unwinding, from `dwarf/` or `stabs`.
 * - `sources`: finds the source files in the program's folder.
 */

export { ElfDebugInfo, type InstructionSource, type SourceFrame } from './debug-info.ts';
export type { Formula, UnwindRule } from './dwarf/call-frames.ts';
export type { DwarfLocation, FrameState } from './dwarf/expression.ts';
export type { DwarfVariable } from './dwarf/variables.ts';
export {
  type ElfFile,
  type ElfSegment,
  type ElfSymbol,
  imageParts,
  isElf,
  matchesImage,
  readElf,
  type Section,
} from './file.ts';
export { ElfError } from './reader.ts';
export { findSources } from './sources.ts';
export type { ElfSymbols, NamedRange } from './symbols.ts';
