/** The labels of a program's static data, and how far each one's data reaches. */
import { groupBy } from '../../../core/group-by.ts';
import { rangeAt } from '../../../core/ranges.ts';
import {
  callChain,
  forEachDataWord,
  type ImageSymbol,
  type MipsImage,
  type Place,
} from '../image.ts';
import type { Range } from '../layout.ts';

/** A class, since V8 makes a slow dictionary of each object literal that has a getter. */
export class DataLabel implements Range {
  /** Its place in `DataLabels.all`. */
  readonly index: number;
  readonly symbol: ImageSymbol;
  readonly start: number;
  readonly end: number;
  readonly #labels: DataLabels;
  #directive: string | undefined;

  constructor(labels: DataLabels, index: number, symbol: ImageSymbol, end: number) {
    this.#labels = labels;
    this.index = index;
    this.symbol = symbol;
    this.start = symbol.address;
    this.end = end;
  }

  /** The first directive of its data, such as `.word`. */
  get directive(): string {
    this.#directive ??= this.#labels.directiveAt(this.symbol);
    return this.#directive;
  }
}

const WORD = /[\w.$]+/g;
/** An address such as `table+400` still belongs to its label. */
const MAX_OFFSET = 4096;

export class DataLabels {
  /** In order of address. A label that only marks an end is empty. */
  readonly all: readonly DataLabel[];
  readonly #image: MipsImage;
  readonly #byName: ReadonlyMap<string, readonly DataLabel[]>;
  readonly #lines = new Map<string, readonly string[]>();
  #mentions: Map<string, number> | undefined;
  #pointers: Map<number, DataLabel> | undefined;

  constructor(image: MipsImage) {
    const { layout, dataEnd } = image;
    const symbols = image.symbols
      .filter(({ kind }) => kind === 'data')
      .filter(({ address }) => address >= layout.staticBase && address <= dataEnd)
      .sort((a, b) => a.address - b.address);
    this.#image = image;
    this.all = symbols.map(
      (symbol, index) => new DataLabel(this, index, symbol, symbols[index + 1]?.address ?? dataEnd),
    );
    this.#byName = groupBy(this.all, ({ symbol }) => symbol.name);
  }

  /** The label whose data holds an address. */
  at(address: number): DataLabel | undefined {
    return rangeAt(this.all, address);
  }

  /** The label that a statement, or a macro call that led to it, names for this address. */
  named(place: Place, address: number): DataLabel | undefined {
    if (this.all.length === 0 || Math.abs(address - this.all[0].start) > 2 ** 23) return undefined;
    const distance = ({ start }: DataLabel): number => Math.abs(start - address);
    let nearest: DataLabel | undefined;
    for (const each of callChain(place)) {
      for (const word of this.code(each).match(WORD) ?? []) {
        for (const label of this.#byName.get(word) ?? []) {
          if (distance(label) < (nearest ? distance(nearest) : MAX_OFFSET + 1)) nearest = label;
        }
      }
    }
    return nearest;
  }

  /** The label whose address a `.word` put at this address. */
  pointerAt(address: number): DataLabel | undefined {
    this.#pointers ??= this.#findPointers();
    return this.#pointers.get(address);
  }

  /** Whether the source has its name anywhere but where it is defined. */
  isMentioned({ symbol }: DataLabel): boolean {
    if (!this.#mentions) {
      this.#mentions = new Map();
      for (const text of this.#image.sources.values()) {
        for (const word of text.replace(/"(\\.|[^"\n])*"|(#|\.globa?l\b).*/g, '').match(WORD) ??
          []) {
          this.#mentions.set(word, (this.#mentions.get(word) ?? 0) + 1);
        }
      }
    }
    return symbol.caller !== undefined || (this.#mentions.get(symbol.name) ?? 0) > 1;
  }

  /** A line of source without its comment. */
  code({ file, line }: Place): string {
    const lines = this.#lines.get(file) ?? this.#image.sources.get(file)?.split(/\r\n?|\n/) ?? [];
    this.#lines.set(file, lines);
    return (lines[line - 1] ?? '').replace(/#.*/, '');
  }

  /** The first directive from a place on. */
  directiveAt({ file, line }: Place): string {
    for (let at = line; at < line + 8; at++) {
      const found = this.code({ file, line: at }).match(/(?<![\w.])\.(?!align)[a-z]+/i);
      if (found) return found[0].toLowerCase();
    }
    return '';
  }

  #findPointers(): Map<number, DataLabel> {
    const pointers = new Map<number, DataLabel>();
    if (this.#image.layout.compact) return pointers;
    forEachDataWord(this.#image, (word, address) => {
      const label = word > this.#image.layout.staticBase ? this.at(word) : undefined;
      if (label?.start === word) pointers.set(address, label);
    });
    return pointers;
  }
}
