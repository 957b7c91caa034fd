export { type CodeLocation, DebugInfo } from './debug-info.ts';
export {
  type ElfFile,
  type ElfSymbol,
  imageParts,
  isElf,
  matchesImage,
  readElf,
  type Section,
  type Segment,
} from './file.ts';
export { ElfError } from './reader.ts';
