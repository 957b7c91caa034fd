/** Reads one source file line by line, through its includes, conditions and macros. */
import { fromByteString } from '../../../core/byte-string.ts';
import { decodeText } from '../../../core/files.ts';
import { familyOf } from '../keil/registers.ts';
import { findAnywhere, findPath, folderOfPath } from '../paths.ts';
import { fail, LIMITS, LineError, type SourcePlace } from './assembly.ts';
import { Conditions } from './conditions.ts';
import { argumentsOf, expand, type Macro, readBody, substitute } from './macros.ts';
import type { Pass } from './pass.ts';
import type { Sources, SourceText } from './sources.ts';
import { assembleStatement, defineLabel } from './statement.ts';
import { predefined } from './symbols.ts';
import { shown, tokensOf } from './tokens.ts';

const INCLUDE =
  /^\s*(?:[$#.]\s*INCLUDE\b|\$\s*IC\b|INCLUDE\s)\s*[("'<]?\s*([^)"'>]*?)\s*(?:[)"'>]|$)/i;
const LABEL = /^\s*([A-Za-z_?][\w?]*)\s*:(?!\s*(?:EQU|SET|BIT|DATA|MACRO)\b)/i;
const MACRO = /^\s*([\w?]+)\s*:?\s+MACRO\b(.*)/i;

export class Reader {
  readonly #pass: Pass;
  readonly #sources: Sources;
  readonly #conditions = new Conditions();
  readonly #macros = new Map<string, Macro>();
  /** The text of each `#define`, and the value of each name that `$SET` gives to `$IF`. */
  readonly #defines = new Map<string, string>();
  readonly #switches = new Map<string, string>();
  /** The files and macros that are being read, the innermost last. */
  readonly #open: Iterator<SourceText>[] = [];

  constructor(pass: Pass, sources: Sources) {
    this.#pass = pass;
    this.#sources = sources;
  }

  read(path: string): void {
    const pass = this.#pass;
    pass.startModule(path);
    this.#enter(this.#sources.linesOf(path));
    for (let lines = this.#open.at(-1); lines; lines = this.#open.at(-1)) {
      const { done, value } = lines.next();
      if (done) this.#open.pop();
      else this.#readLine(value, lines);
    }
    pass.place = this.#conditions.unclosed ?? pass.place;
    if (this.#conditions.unclosed) pass.error('This IF has no ENDIF.');
  }

  #enter(lines: Iterable<SourceText>): void {
    if (this.#open.push(lines[Symbol.iterator]()) <= LIMITS.nesting) return;
    const message = `Includes and macros are nested deeper than the limit of ${LIMITS.nesting}.`;
    this.#pass.abandon(message, 'Does this one use itself?');
  }

  #readLine({ text, place }: SourceText, lines: Iterator<SourceText>): void {
    const pass = this.#pass;
    pass.place = place;
    // A long line counts as several.
    pass.linesRead += 1 + (text.length >> 6);
    if (pass.linesRead > LIMITS.lines)
      this.#pass.abandon(`The program expands to more than the limit of ${LIMITS.lines} lines.`);
    if (text.length > LIMITS.lineLength)
      this.#pass.abandon(`This line is longer than the limit of ${LIMITS.lineLength} characters.`);
    try {
      if (text.trim() === '' || this.#followsCondition(text) || this.#conditions.isSkipping) return;
      if (!this.#followsControl(text))
        this.#statement(this.#defines.size > 0 ? substitute(text, this.#defines) : text, lines);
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
      [this.#defines, symbols.defined, symbols.predefined].some((names) =>
        names.has(name.toUpperCase()),
      );
    const isTrue = (test: string): boolean =>
      this.#valueOf(substitute(test, new Map([...this.#defines, ...this.#switches]))) !== 0;
    return this.#conditions.follow(text, place, isTrue, isDefined);
  }

  /** Lines that start with `$` or `#`. Most only shape a listing, and are passed over. */
  #followsControl(text: string): boolean {
    const included = INCLUDE.exec(text)?.[1];
    if (included) this.#include(decodeText(fromByteString(included)));
    else if (!/^\s*[$#]/.test(text)) return false;
    const [, word = '', rest = ''] = /^\s*[$#]\s*(\w+)\s*\(?(.*?)\)?\s*$/.exec(text) ?? [];
    const [, name, body] = /^\s*#\s*define\s+(\w+)(.*)/i.exec(text) ?? [];
    if (body?.startsWith('('))
      fail('A #define cannot have parameters here.', 'Use MACRO and ENDM.');
    if (name)
      this.#defines.set(
        name.toUpperCase(),
        substitute(body.trim(), this.#defines).slice(0, LIMITS.lineLength),
      );
    else if (/^error$/i.test(word))
      fail(decodeText(fromByteString(rest.replace(/^"(.*)"$/, '$1'))));
    else if (/^(?:re)?set$/i.test(word)) {
      for (const [each, value] of argumentsOf(rest).map((item) => item.split('='))) {
        this.#switches.set(
          each.trim().toUpperCase(),
          value ?? (word.length === 3 ? '0FFFFH' : '0'),
        );
      }
    } else if (text.trimStart().startsWith('#') && !/^(?:include|pragma|cpu|use)$/i.test(word)) {
      fail('A comment starts with ; and not with #.');
    }
    return true;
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
    if (name) {
      const parameters = argumentsOf(list);
      this.#macros.set(name.toUpperCase(), { parameters, body: readBody(lines) });
      pass.symbols.define({ name, kind: 'macro', number: 0, text: parameters.join(', '), place });
    } else if (macro) {
      const given = argumentsOf(rest).map((each) =>
        each.startsWith('%') ? String(this.#valueOf(each.slice(1))) : each,
      );
      if (given.length > macro.parameters.length)
        fail(`${first} takes ${macro.parameters.length} arguments, and has ${given.length} here.`);
      this.#enter(expand(macro, given, place, pass.linesRead));
    } else if (/^(?:REPT|IRPC?)$/.test(word))
      this.#enter(this.#repeat(word, rest, readBody(lines), place));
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
      // A turn with no lines counts towards the limit too.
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
