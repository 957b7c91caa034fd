import { quote } from '../../../core/diagnostic.ts';
import type { Place } from '../image.ts';

import type { MipsAssembly } from './assembly.ts';
import { LIMITS } from './limits.ts';
import { parseReal, parseString } from './literals.ts';
import { dataMistake, warnIfWrapped } from './mistakes.ts';
import type { MipsSymbols } from './symbols.ts';
import type { Token, TokenLine } from './tokens.ts';

/** The bytes in one value. Strings have none. */
export const DATA_TYPES = new Map(
  Object.entries({
    '.byte': 1,
    '.half': 2,
    '.word': 4,
    '.float': 4,
    '.double': 8,
    '.ascii': 0,
    '.asciiz': 0,
  }),
);

const MAX_FLOAT = (2 - 2 ** -23) * 2 ** 127;

interface Patch {
  readonly place: Place;
  readonly token: Token;
  readonly address: number;
  readonly size: number;
}

/** Carries out the directives that lay out one file's data. */
export class DataDirectives {
  aligning = true;
  /** The latest data directive, which also applies to a following line of bare values. */
  type = '.word';
  readonly #assembly: MipsAssembly;
  readonly #symbols: MipsSymbols;
  readonly #patches: Patch[] = [];
  readonly #value = new DataView(new ArrayBuffer(8));

  constructor(assembly: MipsAssembly, symbols: MipsSymbols) {
    this.#assembly = assembly;
    this.#symbols = symbols;
  }

  /** Stores a line's values, which start at the token `from`. */
  store({ place, tokens }: TokenLine, from: number): void {
    const { report } = this.#assembly;
    const size = DATA_TYPES.get(this.type) ?? 0;
    if (size > 0 && tokens.length === 4 && tokens[2].kind === ':') {
      this.#repeat(place, tokens, from, size);
      return;
    }
    const { repeatsInLists } = this.#assembly.options.dialect;
    const patches = this.#patches.length;
    for (let at = from; at < tokens.length; at++) {
      const token = tokens[at];
      if (size > 0 && repeatsInLists && tokens[at + 1]?.kind === ':' && tokens[at + 2]) {
        this.#repeat(place, [tokens[0], ...tokens.slice(at, at + 3)], 1, size);
        at += 2;
        continue;
      }
      if (!(size ? this.#storeValue(place, token, size, 1) : this.#storeString(place, token))) {
        report.error(place, token, dataMistake(this.type, tokens, at));
        // What looked like labels on this line may be nothing of the kind.
        this.#patches.length = patches;
        return;
      }
      if (at > from && token.joined && /^[+-]/.test(token.text)) {
        report.warn(place, token, {
          message: `MARS does no arithmetic: ${token.text} is stored as a value of its own.`,
          remedy: 'Write the result, or put a comma between the two.',
        });
      }
    }
  }

  space(place: Place, size: Token): void {
    const { report, memory } = this.#assembly;
    const room = memory.roomAt(this.#assembly.address);
    const remedy = `Its segment has ${room} bytes left.`;
    if (size.value > LIMITS.dataBytes) {
      const message = `A .space of ${size.value} bytes is past the limit of ${LIMITS.dataBytes / 2 ** 20} MiB.`;
      report.abandon(place, size, { message, remedy });
    }
    if (size.value > room) {
      const message = 'This .space runs past the end of memory. Using the far part will fail.';
      report.warn(place, size, { message, remedy });
    }
    this.#assembly.address += size.value;
  }

  /** MARS takes a signed remainder, so in the upper half of memory it pads by one unit too many. */
  align(unit: number): void {
    const remainder = (this.#assembly.address | 0) % unit;
    if (remainder === 0) return;
    const aligned = (this.#assembly.address + unit - remainder) >>> 0;
    this.#symbols.move(this.#assembly.address, aligned);
    this.#assembly.address = aligned;
  }

  /** Fills in the labels that were used before they were defined. */
  patch(): void {
    const { report, memory } = this.#assembly;
    for (const { place, token, address, size } of this.#patches) {
      const value = this.#symbols.addressOf({ token });
      if (value === undefined) {
        report.error(place, token, this.#symbols.undefinedLabel(place, { token }));
      }
      this.#value.setUint32(0, value ?? 0, true);
      memory.write(place, token, address, new Uint8Array(this.#value.buffer, 0, size));
    }
  }

  #repeat(place: Place, tokens: readonly Token[], from: number, size: number): void {
    const { report } = this.#assembly;
    const [first, value, , count] = tokens;
    if (from === 0) {
      const message = `MARS drops ${quote(first.text)}, and repeats the value after it.`;
      report.warn(place, first, { message, remedy: `Start the line with ${this.type}.` });
    }
    if (count.kind !== 'integer' || count.value <= 0) {
      report.error(place, count, {
        message: `The count after the colon must be a number above 0, not ${quote(count.text)}.`,
        remedy: `The value comes first: ${this.type} 0:10 is ten zeros.`,
      });
    } else if (value.kind === 'name' || !this.#storeValue(place, value, size, count.value)) {
      report.error(place, value, dataMistake(this.type, tokens, 1));
    }
  }

  /** Returns false if the token is no value of the current type. */
  #storeValue(place: Place, token: Token, size: number, count: number): boolean {
    let forward = false;
    if (this.type === '.float' || this.type === '.double') {
      if (token.kind !== 'integer' && token.kind !== 'real') return false;
      const real = token.text[0] === "'" ? token.value : parseReal(token.text);
      if (real === undefined || (size === 4 && Math.abs(real) > MAX_FLOAT)) return false;
      if (size === 4) this.#value.setFloat32(0, real, true);
      else this.#value.setFloat64(0, real, true);
    } else if (token.kind === 'integer') {
      this.#checkRange(place, token, size);
      this.#value.setInt32(0, token.value, true);
    } else if (this.#assembly.vocabulary.isLabel(token)) {
      const address = this.#symbols.addressOf({ token });
      forward = address === undefined;
      this.#value.setUint32(0, address ?? 0, true);
    } else return false;

    if (this.aligning) this.align(size);
    if (forward) this.#patches.push({ place, token, address: this.#assembly.address, size });
    this.#write(place, token, new Uint8Array(this.#value.buffer, 0, size), count);
    return true;
  }

  #checkRange(place: Place, token: Token, size: number): void {
    const { options, report } = this.#assembly;
    warnIfWrapped(report, place, token);
    const half = 2 ** (8 * size - 1);
    if (token.value >= -half && token.value < half) return;
    const unsigned = token.value >= 0 && token.value < 2 * half;
    if (unsigned && !(options.marsWarnings && options.dialect.warnsOfUnsignedData)) return;
    const written = token.text[0] === "'" ? token.value : token.text;
    report.warn(place, token, {
      message: unsigned
        ? `${token.text} fits in a ${this.type} only when loaded as unsigned.`
        : `${token.text} does not fit in a ${this.type}, so only its low ${8 * size} bits are kept.`,
      remedy: 'Use .word for larger numbers.',
      marsText: `"${written}" is out-of-range for a signed value and possibly truncated`,
    });
  }

  #storeString(place: Place, token: Token): boolean {
    if (token.kind !== 'string') return false;
    const { strings, marsQuirks } = this.#assembly.options.dialect;
    const warn = (message: string, remedy: string): void =>
      this.#assembly.report.warn(place, token, { message, remedy });
    const { bytes, unknownEscape, wideCharacter } = parseString(token.text, strings);
    if (!/^"[^"]*"$/.test(token.text.replaceAll(/\\./gs, ''))) {
      if (!marsQuirks) {
        const problem = { message: 'This string has no closing quote.', remedy: 'End it with ".' };
        this.#assembly.report.error(place, token, problem);
        return true;
      }
      warn(
        'To MARS this string has no closing quote: it runs to the end of the line, less one character.',
        'End it with ". If it ends with a backslash, put nothing after it on the line.',
      );
    }
    if (unknownEscape && strings.otherEscapes === 'dropped') {
      warn(`MARS drops the backslash of ${unknownEscape}.`, 'Write \\\\ for a backslash.');
    }
    if (wideCharacter === '\ufffd') {
      warn(
        'This string has bytes that are not UTF-8, so they are lost.',
        'Save the file as UTF-8.',
      );
    } else if (wideCharacter) {
      const message = `MARS keeps one byte a character, so it garbles ${quote(wideCharacter)}.`;
      warn(message, 'Keep to Western European letters and plain punctuation.');
    }
    this.#write(place, token, bytes);
    if (this.type === '.asciiz') this.#write(place, token, new Uint8Array(1));
    return true;
  }

  #write(place: Place, token: Token, bytes: Uint8Array, count = 1): void {
    this.#assembly.memory.write(place, token, this.#assembly.address, bytes, count);
    this.#assembly.address += bytes.length * count;
  }
}
