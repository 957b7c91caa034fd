import { oneOf, quote } from '../../../core/diagnostic.ts';
import { didYouMean } from '../../../core/spelling.ts';
import { lineName, type Place } from '../image.ts';
import { LIMITS } from './limits.ts';
import { registerMistake } from './mistakes.ts';
import type { AssemblyLog, AssemblyProblem } from './report.ts';
import { substituted, type Token, type TokenLine } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface MipsMacro {
  readonly place: Place;
  readonly name: Token;
  readonly parameters: readonly string[];
  readonly positions: ReadonlyMap<string, number>;
  /** The labels that its body defines. Each expansion gets its own. */
  readonly labels: Set<string>;
  readonly body: TokenLine[];
}

interface Call {
  readonly macro: MipsMacro;
  readonly place: Place;
  readonly given: readonly Token[];
}

/** The macros of one file. Those of one name differ in how many parameters they have. */
export class Macros {
  readonly defined = new Map<string, Map<number, MipsMacro>>();
  readonly #vocabulary: Vocabulary;
  readonly #report: AssemblyLog;
  readonly #calls: Call[] = [];
  #open: MipsMacro | undefined;
  #expansions = 0;

  constructor(vocabulary: Vocabulary, report: AssemblyLog) {
    this.#vocabulary = vocabulary;
    this.#report = report;
  }

  begin({ place, tokens }: TokenLine): void {
    const [directive, name = directive, ...rest] = tokens;
    const list = rest.filter((token) => token.kind !== '(' && token.kind !== ')');
    const stray = list.find((token) => !isParameter(token));
    const remedy = 'Begin a macro like this: .macro print (%text)';
    if (name === directive) {
      this.#report.error(place, name, { message: 'This macro has no name.', remedy });
    } else if (!this.#vocabulary.isLabel(name)) {
      this.#report.error(place, name, this.#vocabulary.badName(name, 'macro'));
    } else if (stray) {
      const message = `${quote(stray.text)} cannot be a parameter: it must start with %.`;
      this.#report.error(place, stray, { message, remedy });
    }
    const parameters = list.map(({ text }) => text);
    // Of two parameters with one name, the first counts.
    const positions = new Map(parameters.map((text, index) => [text, index] as const).reverse());
    this.#open = { place, name, parameters, positions, labels: new Set(), body: [] };
  }

  /** Adds the line to the macro being defined. Returns false if there is none. */
  record(line: TokenLine): boolean {
    const macro = this.#open;
    if (!macro) return false;
    const [first, second, third] = line.tokens;
    const word = first.text.toLowerCase();
    if (word === '.end_macro' || (second?.kind === ':' && /^\.end_macro$/i.test(third?.text))) {
      if (second) {
        const message = '.end_macro must be alone on its line.';
        this.#report.error(line.place, first, { message });
      }
      this.#commit(macro);
    } else if (word === '.macro') {
      this.#report.abandon(line.place, first, {
        message: `A macro cannot be defined inside ${quote(macro.name.text)}, which began on ${lineName(macro.place, line.place)}.`,
        remedy: 'End that one first, with .end_macro.',
      });
    } else {
      if (this.#vocabulary.startsWithLabel(line.tokens)) macro.labels.add(first.text);
      macro.body.push(line);
    }
    return true;
  }

  endOfFile(): void {
    if (!this.#open) return;
    this.#report.abandon(this.#open.place, this.#open.name, {
      message: `The macro ${quote(this.#open.name.text)} never ends.`,
      remedy: 'Put .end_macro on a line of its own after its body.',
    });
  }

  /** If the line calls a macro, hands over each line of the expansion and returns true. */
  expand({ place, tokens }: TokenLine, assembleLine: (line: TokenLine) => void): boolean {
    const overloads = this.defined.get(tokens[0].text);
    const given = overloads ? argumentsOf(tokens) : [];
    const macro = overloads?.get(given.length);
    if (!macro) return false;
    const suffix = `_M${this.#expansions++}`;
    this.#enter({ macro, place, given }, tokens[0]);
    for (const line of macro.body) {
      this.#report.countExpansion(place, tokens[0]);
      const inner = { file: line.place.file, line: line.place.line, caller: place };
      const replaced: Token[] = [];
      for (const token of line.tokens) {
        const replacement = this.#substitute(token, inner, suffix);
        if (!replacement) break;
        this.#report.countExpansion(place, replacement);
        replaced.push(replacement);
      }
      if (replaced.length === line.tokens.length) assembleLine({ place: inner, tokens: replaced });
    }
    this.#calls.pop();
    return true;
  }

  /** The line's tokens, with each call among its operands replaced by the macro's body. */
  expandOperands({ place, tokens }: TokenLine, prepare: (line: TokenLine) => TokenLine): Token[] {
    const result: Token[] = [];
    const opened: number[] = [];
    for (const token of tokens) {
      if (token.kind === '(') opened.push(result.length - 1);
      result.push(token);
      const start = token.kind === ')' ? (opened.pop() ?? 0) : 0;
      if (start < 1 || result[start - 1].kind === ':' || !this.defined.has(result[start].text))
        continue;
      const body: Token[] = [];
      const take = (line: TokenLine): void => {
        // With a token before it, a call at the start of the body counts as an operand too.
        const inner = { place: line.place, tokens: [tokens[0], ...prepare(line).tokens] };
        for (const each of this.expandOperands(inner, prepare).slice(1)) body.push(each);
      };
      if (!this.expand({ place, tokens: result.slice(start) }, take)) continue;
      const [name] = result.splice(start);
      for (const [i, each] of body.entries()) result.push(substituted(each, name, i === 0));
    }
    return result;
  }

  /** Why a line that starts with a macro's name is not a call to it. */
  mismatch(tokens: readonly Token[]): AssemblyProblem | undefined {
    const overloads = this.defined.get(tokens[0].text);
    if (!overloads) return undefined;
    const given = argumentsOf(tokens);
    const counts = oneOf([...overloads.keys()].sort((a, b) => a - b));
    const { place, name, parameters } = [...overloads.values()][0];
    const usage = `${name.text} (${parameters.join(', ')})`;
    return {
      message: `The macro ${quote(name.text)} takes ${counts} argument${counts === '1' ? '' : 's'}, not ${given.length}.`,
      remedy: given.some((token) => token.kind === '-' || token.kind === '+')
        ? 'MARS counts a sign that follows a name as an argument. Put the arguments in brackets, with the negative number before any label.'
        : given.some((token) => token.kind === '(')
          ? 'Each argument is one word, so pass the parts of 4($t0) separately.'
          : `It is defined as ${usage} on line ${place.line} of ${place.file}.`,
    };
  }

  #commit(macro: MipsMacro): void {
    this.#open = undefined;
    const overloads = this.defined.get(macro.name.text) ?? new Map();
    this.defined.set(macro.name.text, overloads.set(macro.parameters.length, macro));
    for (const { place, tokens } of macro.body) {
      const token = misplacedByMars(tokens, macro);
      if (!token) continue;
      this.#report.warnOfMars(place, token, {
        message: `MARS will garble this line: it replaces ${quote(token.text)} where those letters first occur.`,
        remedy: 'Use a name that is no part of anything before it on the line.',
      });
    }
  }

  #enter(call: Call, name: Token): void {
    const { macro, place, given } = call;
    const same = (other: Call): boolean =>
      other.macro === macro && other.given.every(({ text }, index) => text === given[index].text);
    if (this.#calls.some(same)) {
      this.#report.abandon(place, name, {
        message: `The macro ${quote(name.text)} calls itself without end.`,
        remedy: 'A macro is pasted in, so it cannot recur. Write a function, and call it with jal.',
      });
    }
    if (this.#calls.length === LIMITS.nesting) {
      const message = `Macros are nested deeper than the limit of ${LIMITS.nesting}.`;
      this.#report.abandon(place, name, { message });
    }
    if (
      this.#calls.some((each) => each.place.line === place.line && each.place.file === place.file)
    ) {
      this.#report.warnOfMars(place, name, {
        message:
          'MARS will not assemble this: it takes a call that is reached from inside itself for a loop.',
        remedy: 'Make a copy of this macro, under another name, for the inner use.',
      });
    }
    this.#calls.push(call);
  }

  #substitute(token: Token, place: Place, suffix: string): Token | undefined {
    const { macro, given } = this.#calls[this.#calls.length - 1];
    if (!isParameter(token)) {
      return macro.labels.has(token.text) ? { ...token, text: token.text + suffix } : token;
    }
    const position = macro.positions.get(token.text);
    if (position !== undefined) return substituted(given[position], token);
    this.#report.error(
      place,
      token,
      registerMistake(token) ?? {
        message: `The macro ${quote(macro.name.text)} has no parameter ${quote(token.text)}.`,
        remedy: didYouMean(token.text, macro.parameters) ?? 'Add it to the .macro line.',
      },
    );
    return undefined;
  }
}

/** `$name` is SPIM's way to write `%name`. */
function isParameter({ kind, text }: Token): boolean {
  return kind === 'parameter' || (kind === 'name' && text[0] === '$');
}

function argumentsOf(tokens: readonly Token[]): Token[] {
  const bracketed = tokens.length > 2 && tokens[1].kind === '(' && tokens.at(-1)?.kind === ')';
  return bracketed ? tokens.slice(2, -1) : tokens.slice(1);
}

/**
 * MARS substitutes from right to left, each time at the first place where the text occurs. That
 * goes wrong for a name inside a word that is still there, and for a label that is used twice.
 */
function misplacedByMars(tokens: readonly Token[], macro: MipsMacro): Token | undefined {
  // The search is quadratic, so skip lines longer than any in a real program.
  if (tokens.length > 64) return undefined;
  const words = tokens.map((token) => token.text);
  return tokens.findLast((token) => {
    const parameter = isParameter(token);
    if (!parameter && !macro.labels.has(token.text)) return false;
    const first = words.findIndex((word) => word.includes(token.text));
    if (words[first] !== token.text) return true;
    words[first] = parameter ? '' : `${token.text}_M`;
    return false;
  });
}
