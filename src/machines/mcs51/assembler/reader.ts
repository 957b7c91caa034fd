/** Reads one source file line by line, through its includes, conditions and macros. */
import { fromByteString } from '../../../core/byte-string.ts';
import { decodeText } from '../../../core/files.ts';
import { familyOf } from '../keil/registers.ts';
import { findAnywhere, findPath, folderOfPath } from '../paths.ts';
import { fail, LIMITS, LineError, type SourcePlace } from './assembly.ts';
import { Conditions } from './conditions.ts';
import { Controls } from './controls.ts';
import { argumentsOf, expand, type Mcs51Macro, readBody } from './macros.ts';
import type { Pass } from './pass.ts';
import type { Mcs51Sources, SourceText } from './sources.ts';
import { assembleStatement, defineLabel } from './statement.ts';
import { predefined } from './symbols.ts';
import { shown, tokensOf } from './tokens.ts';

const INCLUDE =
  /^\s*(?:[$#.]\s*INCLUDE\b|\$\s*IC\b|INCLUDE\s)\s*[("'<]?\s*([^)"'>]*?)\s*(?:[)"'>]|$)/i;
const LABEL = /^\s*([A-Za-z_?][\w?]*)\s*:(?!\s*(?:EQU|SET|BIT|DATA|MACRO)\b)/i;
const MACRO = /^\s*([\w?]+)\s*:?\s+MACRO\b(.*)/i;

export class LineReader {
  readonly #pass: Pass;
  readonly #sources: Mcs51Sources;
  readonly #conditions = new Conditions();
  readonly #macros = new Map<string, Mcs51Macro>();
  readonly #controls = new Controls();
  /** The files and macros that are being read, the innermost last. */
  readonly #open: Iterator<SourceText>[] = [];

  constructor(pass: Pass, sources: Mcs51Sources) {
    this.#pass = pass;
    this.#sources = sources;
  }

  read(path: string): void {
    const pass = this.#pass;
    pass.startModule(path);
    this.#enter(this.#sources.linesOf(path));
    for (let lines = this.#open.at(-1); lines; lines = this.#open.at(-1)) {
      const line = this.#nextLine(lines);
      if (line) this.#readLine(line, lines);
      else this.#open.pop();
    }
    pass.place = this.#conditions.unclosed ?? pass.place;
    if (this.#conditions.unclosed) pass.error('This IF has no ENDIF.');
  }

  #enter(lines: Iterable<SourceText>): void {
    if (this.#open.push(lines[Symbol.iterator]()) <= LIMITS.nesting) return;
    const message = `Includes and macros are nested deeper than the limit of ${LIMITS.nesting}.`;
    this.#pass.abandon(message, 'Does this one use itself?');
  }

  /** Every line passes through here, and counts towards the limits. */
  #nextLine(lines: Iterator<SourceText>): SourceText | undefined {
    const pass = this.#pass;
    const { done, value: line } = lines.next();
    if (done) return undefined;
    // A long line counts as several.
    pass.linesRead += 1 + (line.text.length >> 6);
    const isLong = line.text.length > LIMITS.lineLength;
    if (!isLong && pass.linesRead <= LIMITS.lines) return line;
    pass.place = line.place;
    return pass.abandon(
      isLong
        ? `This line is longer than the limit of ${LIMITS.lineLength} characters.`
        : `The program expands to more than the limit of ${LIMITS.lines} lines.`,
    );
  }

  #readLine({ text, place }: SourceText, lines: Iterator<SourceText>): void {
    const pass = this.#pass;
    pass.place = place;
    try {
      if (text.trim() === '' || this.#followsCondition(text) || this.#conditions.isSkipping) return;
      if (!this.#followsControl(text)) this.#statement(this.#controls.withDefines(text), lines);
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      pass.error(error.message, error.remedy);
    }
  }

  #valueOf(text: string): number {
    return this.#pass.value(tokensOf(text)).number;
  }

  #followsCondition(text: string): boolean {
    const { symbols, place } = this.#pass;
    const isDefined = (name: string): boolean =>
      this.#controls.isDefined(name) ||
      [symbols.defined, symbols.predefined].some((names) => names.has(name.toUpperCase()));
    const isTrue = (test: string): boolean =>
      this.#valueOf(this.#controls.withSwitches(test)) !== 0;
    return this.#conditions.follow(text, place, isTrue, isDefined);
  }

  #followsControl(text: string): boolean {
    const included = INCLUDE.exec(text)?.[1];
    if (included) this.#include(decodeText(fromByteString(included)));
    return Boolean(included) || this.#controls.follow(text);
  }

  #include(written: string): void {
    const { folder } = this.#sources;
    const { place, symbols } = this.#pass;
    const path =
      findPath(folder, folderOfPath(place.file) + written) ?? findAnywhere(folder, written);
    const family = familyOf(written.replace(/^.*[\\/]/, ''));
    if (path) this.#enter(this.#sources.linesOf(path));
    else if (family) symbols.predefined = predefined(family);
    else fail(`There is no file ${shown(written)} in the program's folder.`);
  }

  #statement(line: string, lines: Iterator<SourceText>): void {
    const pass = this.#pass;
    const { place } = pass;
    let text = line;
    for (let label = LABEL.exec(text); label; label = LABEL.exec(text)) {
      defineLabel(pass, label[1]);
      text = text.slice(label[0].length);
    }
    const [, name, list] = MACRO.exec(text) ?? [];
    const [, first = '', rest = ''] = /^\s*\.?([\w?]+)(.*)/.exec(text) ?? [];
    const word = first.toUpperCase();
    const macro = this.#macros.get(word);
    const body = (): SourceText[] => readBody(() => this.#nextLine(lines));
    if (name) {
      const parameters = argumentsOf(list);
      this.#macros.set(name.toUpperCase(), { parameters, body: body() });
      pass.symbols.define({ name, kind: 'macro', number: 0, text: parameters.join(', '), place });
    } else if (macro) {
      const given = argumentsOf(rest).map((each) =>
        each.startsWith('%') ? String(this.#valueOf(each.slice(1))) : each,
      );
      if (given.length > macro.parameters.length)
        fail(`${first} takes ${macro.parameters.length} arguments, and has ${given.length} here.`);
      this.#enter(expand(macro, given, place, pass.linesRead));
    } else if (/^(?:REPT|IRPC?)$/.test(word)) this.#enter(this.#repeat(word, rest, body(), place));
    else if (word === 'ENDM') fail('This ENDM has no MACRO before it.');
    else if (word === 'EXITM') this.#exitMacro();
    else if (word === 'END') this.#open.length = 0;
    else assembleStatement(pass, tokensOf(text), this.#macros.keys());
  }

  #repeat(
    word: string,
    text: string,
    body: readonly SourceText[],
    caller: SourcePlace,
  ): Iterable<SourceText> {
    const [parameter = '', list = ''] = argumentsOf(text);
    const count = word === 'REPT' ? Math.min(this.#valueOf(text), LIMITS.lines) : 0;
    const values =
      word === 'REPT'
        ? Array.from({ length: count }, () => '')
        : word === 'IRP'
          ? argumentsOf(list)
          : [...list];
    const macro = { parameters: word === 'REPT' ? [] : [parameter], body };
    const pass = this.#pass;
    return (function* () {
      // A repetition with no lines counts towards the limit too.
      for (const value of values) yield* expand(macro, [value], caller, ++pass.linesRead);
    })();
  }

  /** The conditions that the macro has opened end with it. */
  #exitMacro(): void {
    const { caller } = this.#pass.place;
    if (!caller) fail('EXITM can stand only in a macro.');
    this.#open.pop();
    this.#conditions.closeWithin(caller);
  }
}
