import { fromByteString, toByteString } from '../../../core/byte-string.ts';
import { type Folder, foldPath } from '../../../core/files.ts';
import {
  asWritten,
  findFile,
  isAbsolute,
  isExact,
  namesakesOf,
  resolvePath,
} from '../find-file.ts';

/** The most that a program's written files may come to. */
export const MAX_WRITTEN_BYTES = 16 * 1024 * 1024;
export const MAX_WRITTEN_FILES = 256;

const DESCRIPTORS = 32;
const FIRST_DESCRIPTOR = 3;
const MODES = { read: 0, write: 1, append: 9 };

interface OpenFile {
  /** As the program wrote it. */
  readonly name: string;
  /** Null after a failed open, which in MARS keeps the descriptor and the name in use. */
  readonly path: string | null;
  readonly writing: boolean;
}

interface WrittenFile {
  readonly path: string;
  /** A byte to a character. */
  readonly data: string;
  /** The absolute path that the program gave, if `path` is only a guess at its meaning. */
  readonly guessedFrom?: string;
}

export interface OpenResult {
  readonly descriptor: number;
  /** The file that is read in place of the one named, if that was a guess. */
  readonly guess?: string;
}

export type OpenProblem = 'mode' | 'inUse' | 'failedBefore' | 'tooMany' | 'missing' | 'refused';

export interface FileOptions {
  readonly folder: Folder;
  readonly directory: string;
  readonly create?: (path: string) => boolean;
}

/**
 * The program's files. Reads come from its folder. Writes go to an overlay, which is part of the
 * machine's state.
 */
export class FileSystem {
  private open: readonly (OpenFile | null)[] = Object.freeze(Array(DESCRIPTORS).fill(null));
  private readonly positions = new Int32Array(DESCRIPTORS);
  private overlay: readonly WrittenFile[] = Object.freeze([]);
  readonly #options: FileOptions;
  readonly #originals = new Map<string, Uint8Array | undefined>();
  readonly #ambiguous = new Set<string>();

  constructor(options: FileOptions) {
    this.#options = options;
  }

  get overLimit(): boolean {
    const bytes = this.overlay.reduce((sum, { data }) => sum + data.length, 0);
    return bytes > MAX_WRITTEN_BYTES || this.overlay.length > MAX_WRITTEN_FILES;
  }

  /** The folder's files that were opened to be read, and the paths that several files fitted. */
  opened(): string[] {
    return [...this.#originals.keys(), ...this.#ambiguous];
  }

  written(): Map<string, Uint8Array> {
    return new Map(this.overlay.map(({ path, data }) => [path, fromByteString(data)]));
  }

  guessedWrites(): Map<string, string> {
    return new Map(
      this.overlay.flatMap(({ path, guessedFrom }) => (guessedFrom ? [[path, guessedFrom]] : [])),
    );
  }

  openFile(name: string, mode: number): OpenResult | OpenProblem {
    const same = this.open.find((file) => file?.name === name);
    if (same) return same.path === null ? 'failedBefore' : 'inUse';
    if (!Object.values(MODES).includes(mode)) return 'mode';
    const descriptor = this.open.indexOf(null, FIRST_DESCRIPTOR);
    if (descriptor < 0) return 'tooMany';

    const writing = mode !== MODES.read;
    const path = (writing ? this.#pathToWrite(name) : this.#find(name)) ?? null;
    this.open = Object.freeze(this.open.with(descriptor, { name, path, writing }));
    this.positions[descriptor] = 0;
    if (path === null) return writing ? 'refused' : 'missing';

    const { folder, directory } = this.#options;
    const isForeign = isAbsolute(name) && !isExact(folder);
    let source: string | undefined = path;
    if (mode === MODES.write) source = undefined;
    else if (mode === MODES.append) {
      // What is appended to must be the file that is written, in whatever letter case.
      source = this.#find(name);
      if (foldPath(source ?? '') !== foldPath(path) && !folder.search?.nearest) source = undefined;
    }
    const fromFolder = source !== undefined && !this.#overlaid(source) && this.#original(source);
    if (writing) this.#put(path, this.#contents(source), isForeign ? name : undefined);
    const isGuess = isForeign || (!isExact(folder) && source !== resolvePath(name, directory));
    return { descriptor, guess: fromFolder && isGuess ? source : undefined };
  }

  close(descriptor: number): void {
    if (this.open[descriptor]) this.open = Object.freeze(this.open.with(descriptor, null));
  }

  /** Null unless the descriptor is open for reading. */
  read(descriptor: number, count: number): Uint8Array | null {
    const file = this.open[descriptor];
    if (!file?.path || file.writing) return null;
    const start = this.positions[descriptor];
    const overlaid = this.#overlaid(file.path);
    const bytes = overlaid
      ? fromByteString(overlaid.data.slice(start, start + count))
      : (this.#original(file.path)?.subarray(start, start + count) ?? new Uint8Array(0));
    this.positions[descriptor] += bytes.length;
    return bytes;
  }

  /** False unless the descriptor is open for writing. */
  write(descriptor: number, bytes: Uint8Array): boolean {
    const file = this.open[descriptor];
    if (!file?.path || !file.writing) return false;
    this.#put(file.path, this.#contents(file.path) + toByteString(bytes));
    return true;
  }

  #find(name: string): string | undefined {
    const { folder, directory } = this.#options;
    const own = this.overlay.find(({ guessedFrom }) => guessedFrom === name);
    if (own && !folder.search?.nearest) return own.path;
    const merged: Folder = {
      search: folder.search,
      ...(isExact(folder) && { locate: (path: string, from: string) => folder.locate(path, from) }),
      paths: () => [...new Set([...this.overlay.map(({ path }) => path), ...folder.paths()])],
      read: (path) => (this.#overlaid(path) ? new Uint8Array(0) : folder.read(path)),
    };
    const found = findFile(merged, name, directory);
    if (found !== undefined || isExact(folder) || folder.search?.nearest) return found;
    // A replay may hold only one of these files, which would then be taken.
    const path = asWritten(name, directory);
    if (folder.search?.ambiguous?.includes(path) || namesakesOf(folder, name).length > 1) {
      this.#ambiguous.add(path);
    }
    return undefined;
  }

  /** A path from another computer stands for the file that it fits, or a new one of its name here. */
  #pathToWrite(name: string): string | undefined {
    const { folder, directory } = this.#options;
    let path = resolvePath(name, directory);
    if (isExact(folder)) path = folder.locate(name, directory);
    else if (isAbsolute(name)) {
      path = this.#find(name) ?? resolvePath(name.split(/[\\/:]/).at(-1) ?? '', directory);
    }
    const hiddenOrOutside = path.split('/').some((part) => part.startsWith('.'));
    const noFile = path === resolvePath('', directory) || /[\\/]$/.test(name);
    if (hiddenOrOutside || noFile || /[\p{Cc}:]/u.test(path)) return undefined;
    return this.#options.create?.(path) === false ? undefined : path;
  }

  #contents(path: string | undefined): string {
    if (path === undefined) return '';
    return this.#overlaid(path)?.data ?? toByteString(this.#original(path) ?? new Uint8Array(0));
  }

  #overlaid(path: string): WrittenFile | undefined {
    return this.overlay.find((file) => file.path === path);
  }

  #original(path: string): Uint8Array | undefined {
    const bytes = this.#originals.get(path) ?? this.#options.folder.read(path);
    if (bytes) this.#originals.set(path, bytes);
    return bytes;
  }

  #put(path: string, data: string, guessedFrom = this.#overlaid(path)?.guessedFrom): void {
    const others = this.overlay.filter((file) => file.path !== path);
    this.overlay = Object.freeze([...others, Object.freeze({ path, data, guessedFrom })]);
  }
}
