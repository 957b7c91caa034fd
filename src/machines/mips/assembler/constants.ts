import { quote } from '../../../core/diagnostic.ts';
import { lineName, type Place } from '../image.ts';
import { LIMITS } from './limits.ts';
import type { AssemblyLog } from './report.ts';
import { isSignOfNumber, substituted, type Token, type TokenLine } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Constant {
  readonly place: Place;
  readonly name: Token;
  readonly tokens: readonly Token[];
}

/** The `.eqv` names of one file. They are replaced before anything else looks at a line. */
export class Constants {
  readonly defined = new Map<string, Constant>();
  readonly #vocabulary: Vocabulary;
  readonly #report: AssemblyLog;

  constructor(vocabulary: Vocabulary, report: AssemblyLog) {
    this.#vocabulary = vocabulary;
    this.#report = report;
  }

  /** Records the line if it is an `.eqv`. Otherwise returns it with its constants replaced. */
  apply(line: TokenLine): TokenLine {
    const { place, tokens } = line;
    const start = isEqv(tokens[0]) ? 0 : tokens[1]?.kind === ':' && isEqv(tokens[2]) ? 2 : -1;
    if (start >= 0 && this.#vocabulary.directives.has('.eqv')) {
      this.#define(place, tokens.slice(start));
      return line;
    }
    this.#checkExponents(line);
    if (!tokens.some((token) => this.defined.has(token.text))) return line;
    const replaced = { place, tokens: [] as Token[] };
    for (const token of tokens) this.#replace(token, replaced, []);
    this.#checkExponents(replaced);
    return replaced;
  }

  #define(place: Place, [directive, name, ...tokens]: readonly Token[]): void {
    const remedy = 'Write a name and then its value: .eqv WIDTH 64';
    if (tokens.length === 0) {
      const message = 'This .eqv defines nothing. MARS will skip it or refuse it.';
      this.#report.warn(place, directive, { message, remedy });
      return;
    }
    const earlier = this.defined.get(name.text);
    if (!this.#vocabulary.isLabel(name)) {
      this.#report.error(place, name, this.#vocabulary.badName(name, 'constant'));
    } else if (tokens.some((token) => token.text === name.text)) {
      const message = `${quote(name.text)} is defined as itself.`;
      this.#report.error(place, name, { message, remedy });
    } else if (earlier && textOf(earlier.tokens) !== textOf(tokens)) {
      this.#report.error(place, name, {
        message: `${quote(name.text)} was already defined as ${quote(textOf(earlier.tokens))} on ${lineName(earlier.place, place)}.`,
        remedy: 'A constant cannot change. Use another name, or keep the value in a .word.',
      });
    } else if (!earlier) this.defined.set(name.text, { place, name, tokens });
  }

  #replace(token: Token, into: { place: Place; tokens: Token[] }, open: string[]): void {
    const constant = this.defined.get(token.text);
    if (!constant) {
      into.tokens.push(token);
      return;
    }
    if (open.includes(token.text)) {
      this.#report.abandon(into.place, token, {
        message: `${quote(token.text)} is defined in a circle: ${[...open, token.text].join(' → ')}.`,
        remedy: 'Give one of them a value.',
      });
    }
    if (open.length === LIMITS.nesting) {
      const message = `Constants are nested deeper than the limit of ${LIMITS.nesting}.`;
      this.#report.abandon(into.place, token, { message });
    }
    const last = constant.tokens[constant.tokens.length - 1];
    // MARS cuts the definition to the length of the character's code in decimal.
    if (
      last.kind === 'integer' &&
      last.text[0] === "'" &&
      `${last.value}`.length < last.text.length
    ) {
      this.#report.warnOfMars(into.place, token, {
        message: `MARS will not assemble this: it loses the end of ${last.text} in an .eqv.`,
        remedy: `Define it by its code: .eqv ${token.text} ${last.value}`,
      });
    }
    open.push(token.text);
    constant.tokens.forEach((each, index) => {
      this.#report.countExpansion(into.place, each);
      this.#replace(substituted(each, token, index === 0), into, open);
    });
    open.pop();
  }

  #checkExponents({ place, tokens }: TokenLine): void {
    for (let index = 1; index < tokens.length; index++) {
      const [before, sign] = [tokens[index - 1], tokens[index]];
      if (!sign.joined || !isSignOfNumber(tokens, index) || !/e$/i.test(before.text)) continue;
      this.#report.warnOfMars(place, before, {
        message: `MARS will not assemble this: after the final e of ${quote(before.text)}, it takes ${sign.text} for an exponent.`,
        remedy: `Put a space before the ${sign.text}.`,
      });
    }
  }
}

function isEqv(token: Token | undefined): boolean {
  return token?.text[0] === '.' && token.text.toLowerCase() === '.eqv';
}

/** Tokens as they were written, give or take spaces and commas. */
export function textOf(tokens: readonly Token[]): string {
  return tokens.map((token, index) => (token.joined || !index ? '' : ' ') + token.text).join('');
}
