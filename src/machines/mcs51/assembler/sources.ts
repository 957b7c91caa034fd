import { toByteString } from '../../../core/byte-string.ts';
import { decodeText, type Folder } from '../../../core/files.ts';
import type { SourcePlace } from './assembly.ts';
import { withoutComments } from './tokens.ts';

/** A line without its comment, with a character a byte. */
export interface SourceText {
  readonly text: string;
  readonly place: SourcePlace;
}

/** The files of one assembly, each read once for all its passes. */
export class Sources {
  readonly folder: Folder;
  /** The text of each file that has been read, by its path. */
  readonly texts = new Map<string, string>();
  readonly #lines = new Map<string, readonly SourceText[]>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  linesOf(file: string): readonly SourceText[] {
    const known = this.#lines.get(file);
    if (known) return known;
    const bytes = this.folder.read(file) ?? new Uint8Array();
    this.texts.set(file, decodeText(bytes));
    // Strings must reach the display byte for byte, GB2312 too. Only UTF-16, with its zeros, cannot.
    const plain = bytes.includes(0) ? new TextEncoder().encode(decodeText(bytes)) : bytes;
    const [text] = toByteString(plain)
      .replace(/^\xef\xbb\xbf/, '')
      .split('\x1a');
    const lines = withoutComments(text.split(/\r\n?|\n/)).map((text, i) => ({
      text,
      place: { file, line: i + 1 },
    }));
    this.#lines.set(file, lines);
    return lines;
  }
}
