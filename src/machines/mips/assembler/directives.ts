import { quote } from '../../../core/diagnostic.ts';
import { didYouMean } from '../../../core/spelling.ts';
import type { MipsAssembly, SegmentName } from './assembly.ts';
import { DATA_TYPES, DataDirectives } from './data.ts';
import { NO_ARITHMETIC } from './mistakes.ts';
import type { MipsSymbols } from './symbols.ts';
import type { Token, TokenLine } from './tokens.ts';

/** Carries out one file's directives. */
export class Directives {
  readonly data: DataDirectives;
  readonly #assembly: MipsAssembly;
  readonly #symbols: MipsSymbols;

  constructor(assembly: MipsAssembly, symbols: MipsSymbols) {
    this.#assembly = assembly;
    this.#symbols = symbols;
    this.data = new DataDirectives(assembly, symbols);
  }

  /** Runs any directive but `.macro`. `written` is in lower case. */
  run(written: string, line: TokenLine): void {
    const { report, options } = this.#assembly;
    const name: string = options.dialect.directives[written] ?? written;
    const { place, tokens } = line;
    switch (name) {
      case '.text':
      case '.ktext':
      case '.data':
      case '.kdata':
        this.#enter(name, line);
        break;
      case '.globl':
        if (tokens.length === 1) this.#misused(written, line, tokens[0]);
        for (const token of tokens.slice(1)) {
          if (this.#isName(line, token)) this.#symbols.export(place, token);
        }
        break;
      case '.extern':
        this.#extern(line);
        break;
      case '.set':
        report.warn(place, tokens[0], {
          message: '.set does nothing in MARS.',
          marsText: 'MARS currently ignores the .set directive.',
        });
        break;
      case '.end_macro':
        report.error(place, tokens[0], { message: 'No .macro comes before this .end_macro.' });
        break;
      case '.include':
        this.#misused(name, line, tokens[1] ?? tokens[0]);
        break;
      case '.entry':
        this.#entry(line);
        break;
      case '.eqv':
      case 'ignored':
        break;
      default:
        this.#layOut(name, line);
    }
  }

  unknown({ place, tokens: [directive] }: TokenLine): void {
    const { report, vocabulary, options } = this.#assembly;
    if (!options.dialect.marsQuirks) {
      const isConstant = /^\.(eqv|equ)$/i.test(directive.text);
      report.error(place, directive, {
        message: `${options.dialect.tool} has no directive ${quote(directive.text)}.`,
        remedy: isConstant
          ? `Write a constant as: ${this.#constant('WIDTH', 64)}`
          : didYouMean(directive.text, vocabulary.directives.keys()),
      });
      return;
    }
    report.warn(place, directive, {
      message: `MARS has no directive ${quote(directive.text)}, and skips this line.`,
      remedy: /^\.string$/i.test(directive.text)
        ? 'Use .asciiz.'
        : didYouMean(directive.text, vocabulary.directives.keys()),
      marsText: `MARS does not recognize the ${directive.text} directive.  Ignored.`,
    });
  }

  #enter(segment: SegmentName, { place, tokens }: TokenLine): void {
    this.#assembly.segment = segment;
    if (this.#assembly.inData) this.data.aligning = true;
    else this.#assembly.textSegment = segment;
    const addressed = tokens[1]?.kind === 'integer';
    if (addressed) this.#assembly.address = tokens[1].value;
    const dropped = tokens[addressed ? 2 : 1];
    if (!dropped) return;
    this.#assembly.report.warn(place, dropped, {
      message: `MARS drops the rest of this line, from ${quote(dropped.text)} on.`,
      remedy: `Give ${segment} a line of its own.`,
    });
  }

  #constant(name: string, value: number): string {
    const { assignments } = this.#assembly.options.dialect;
    return assignments === 'nowhere' ? `.eqv ${name} ${value}` : `${name} = ${value}`;
  }

  #entry(line: TokenLine): void {
    const { place, tokens } = line;
    const [directive, token] = tokens;
    if (tokens.length !== 2) {
      this.#misused('.entry', line, directive);
      return;
    }
    this.#assembly.entry = () => {
      const address = this.#symbols.addressOf({ token });
      if (address !== undefined) return address;
      this.#assembly.report.error(place, token, this.#symbols.undefinedLabel(place, { token }));
      return undefined;
    };
  }

  /** Text holds nothing but instructions here, so such data goes to `.data` with its labels. */
  #layOutFromText(name: string, line: TokenLine): void {
    const assembly = this.#assembly;
    if (name === '.align') return;
    const { segment, address } = assembly;
    assembly.segment = '.data';
    if (this.#symbols.hasLabelAt(address)) this.data.align(4);
    this.#symbols.move(address, assembly.address, 'data');
    this.#layOut(name, line);
    assembly.segment = segment;
  }

  #extern(line: TokenLine): void {
    const size = this.#size('.extern', line, 2);
    const { next } = this.#assembly;
    if (!size || !this.#isName(line, line.tokens[1])) return;
    if (!this.#symbols.defineExtern(line.place, line.tokens[1], next['.extern'])) return;
    next['.extern'] = (next['.extern'] + size.value) >>> 0;
  }

  #layOut(name: string, line: TokenLine): void {
    const { place, tokens } = line;
    if (!this.#assembly.inData && this.#assembly.options.dialect.dataInText?.test(name)) {
      this.#layOutFromText(name, line);
    } else if (!this.#assembly.inData) {
      this.#assembly.report.error(place, tokens[0], {
        message: `${name} cannot go among instructions.`,
        remedy: 'Put .data on a line before it, and .text where the instructions go on.',
      });
    } else if (DATA_TYPES.has(name)) {
      this.data.type = name;
      this.data.store(line, 1);
    } else {
      const size = this.#size(name, line, 1);
      if (!size) return;
      if (name === '.space') this.data.space(place, size);
      else if (size.value === 0) this.data.aligning = false;
      else this.data.align(Math.min(2 ** size.value, 0x7fffffff));
    }
  }

  /** The number that must end the line, as its token at `index`. */
  #size(name: string, line: TokenLine, index: number): Token | undefined {
    const { tokens } = line;
    const size = tokens[index];
    const valid = size?.kind === 'integer' && size.value >= 0;
    if (valid && tokens.length === index + 1) return size;
    if (size && !valid) {
      this.#assembly.report.error(line.place, size, {
        message: `${name} takes a whole number from 0 to 2147483647, not ${quote(size.text)}.`,
        remedy:
          size.kind === 'name' ? `Define it first: ${this.#constant(size.text, 40)}` : undefined,
      });
    } else this.#misused(name, line, tokens[index + 1] ?? tokens[0]);
    return undefined;
  }

  #isName({ place }: TokenLine, token: Token): boolean {
    const { vocabulary, report } = this.#assembly;
    if (vocabulary.isLabel(token)) return true;
    report.error(place, token, vocabulary.badName(token, 'global label'));
    return false;
  }

  #misused(name: string, { place }: TokenLine, token: Token): void {
    const { report, vocabulary } = this.#assembly;
    const { syntax, help } = vocabulary.directives.get(name) ?? {};
    report.error(place, token, {
      message: `Write this as: ${syntax}`,
      remedy: /^[+-]/.test(token.text) ? NO_ARITHMETIC : help,
    });
  }
}
