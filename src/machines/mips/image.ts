import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Dialect } from './dialect.ts';
import type { Layout } from './layout.ts';

/** An assembled program, as plain data. Every address in it is unsigned. */
export interface MipsImage {
  readonly dialect: Dialect;
  readonly layout: Layout;
  readonly delayedBranching: boolean;
  readonly entry: number;
  /** User and kernel code, in order of address. The gaps between segments hold no instruction. */
  readonly text: readonly TextSegment[];
  /** What data directives wrote, which leaves out `.space`. Load in order: the last write wins. */
  readonly data: readonly DataSegment[];
  /** Where `.data` would go on. */
  readonly dataEnd: number;
  /**
   * From the address of a branch to its target, where that is too far for the word to
   * hold. MARS truncates the word, yet still goes to the label.
   */
  readonly farTargets: ReadonlyMap<number, number>;
  readonly symbols: readonly ImageSymbol[];
  /** The text of each file that was assembled or included, by its path in the folder. */
  readonly sources: ReadonlyMap<string, string>;
  readonly warnings: readonly AssemblyDiagnostic[];
}

export interface TextSegment {
  readonly address: number;
  readonly words: Uint32Array;
  /** The source of each word. The words of one pseudo-instruction share one object. */
  readonly places: readonly Place[];
  /** For each word of a pseudo-instruction, that one's form, such as `li rd, imm`. */
  readonly pseudoForms: readonly (string | undefined)[];
}

export interface DataSegment {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** A line of source, counted from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** For a line in a macro's body, the call that expanded it. */
  readonly caller?: Place;
}

export interface ImageSymbol extends Place {
  /** A label in a macro ends in `_M` and a number, as in MARS. */
  readonly name: string;
  /** The function that a local label belongs to. */
  readonly scope?: string;
  readonly column: number;
  readonly address: number;
  readonly kind: 'text' | 'data';
  readonly global: boolean;
}

export interface AssemblyDiagnostic extends Diagnostic, Place {
  readonly file: string;
  readonly line: number;
  /** Where MARS gives this warning too, its own words. */
  readonly marsText?: string;
}

/** The line that produced the instruction at an address. */
export function placeOf(image: Pick<MipsImage, 'text'>, address: number): Place | undefined {
  const segment = image.text.findLast((each) => each.address <= address);
  return segment?.places[(address - segment.address) / 4];
}

/** A place and the macro calls that led to it, outermost first. */
export function callChain(place: Place): Place[] {
  const chain: Place[] = [];
  for (let each: Place | undefined = place; each; each = each.caller) chain.unshift(each);
  return chain;
}

/** "line 4", with its file if that is not the file of the line being reported. */
export function lineName(place: Place | undefined, reported: Place | undefined): string {
  if (!place) return 'an unknown line';
  return `line ${place.line}${place.file === reported?.file ? '' : ` of ${place.file}`}`;
}

/** Visits each aligned word of the data that a program starts with. */
export function forEachDataWord(
  image: MipsImage,
  visit: (word: number, address: number) => void,
): void {
  for (const { address, bytes } of image.data) {
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = -address & 3; at + 4 <= bytes.length; at += 4) {
      visit(data.getUint32(at, true), address + at);
    }
  }
}
