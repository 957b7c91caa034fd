import { LoadError } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import {
  ElfDebugInfo,
  ElfError,
  type ElfFile,
  findSources,
  imageParts,
  matchesImage,
  readElf,
} from './elf/index.ts';
import { IMAGE_NAME } from './recognise.ts';

/** An image's ELF file. Its debug information is read only once something needs it. */
export class ImageElf {
  readonly path: string;
  /** The address that the image was linked for. */
  readonly address: number;
  readonly #file: ElfFile;
  readonly #folder: Folder;
  #info: ElfDebugInfo | undefined;
  #sources: ReadonlyMap<string, string> | undefined;

  constructor(folder: Folder, path: string, file: ElfFile) {
    this.path = path;
    this.address = imageParts(file)[0].address;
    this.#file = file;
    this.#folder = folder;
  }

  get info(): ElfDebugInfo {
    this.#info ??= new ElfDebugInfo(this.#file);
    return this.#info;
  }

  /** The path in the folder of each source file that is there, by the build's path. */
  get sources(): ReadonlyMap<string, string> {
    this.#sources ??= findSources(this.info.files, this.#folder.paths(), this.path);
    return this.#sources;
  }
}

/** A stale ELF file would give wrong lines, so only one with the image's own bytes counts. */
export function elfBeside(
  folder: Folder,
  path: string,
  bytes: Uint8Array,
): { elf?: ImageElf; elfProblem?: string } {
  const home = path.replace(/[^/]*$/, '');
  const stem = path.slice(home.length).replace(IMAGE_NAME, '');
  const rank = (each: string): number => Number(!each.endsWith(`${stem}.elf`)) * 1e3 + each.length;
  const candidates = folder
    .paths()
    .filter((each) => each.startsWith(home) && /\.elf$/i.test(each))
    .sort((a, b) => rank(a) - rank(b));
  let elfProblem: string | undefined;
  for (const candidate of candidates.slice(0, 3)) {
    try {
      const file = readElf(folder.read(candidate) ?? new Uint8Array());
      if (matchesImage(file, bytes)) return { elf: new ImageElf(folder, candidate, file) };
      elfProblem ??= `${candidate} is from another build than ${path}. Build both again.`;
    } catch (error) {
      // An ELF file that is damaged or too large costs only the names and lines.
      if (!(error instanceof LoadError || error instanceof ElfError)) throw error;
      elfProblem ??= error instanceof ElfError ? `${candidate} ${error.message}` : error.message;
    }
  }
  return { elfProblem };
}
