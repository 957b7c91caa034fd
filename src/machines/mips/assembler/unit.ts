import { quote } from '../../../core/diagnostic.ts';
import type { MipsAssembly } from './assembly.ts';
import { Assignments } from './assignments.ts';
import { Constants } from './constants.ts';
import { Directives } from './directives.ts';
import { Macros } from './macros.ts';
import { invalidToken, unknownStatement, warnIfWrapped } from './mistakes.ts';
import { operandMistake } from './operand-mistakes.ts';
import { parseOperands } from './operands.ts';
import { splitStatements } from './statements.ts';
import { MipsSymbols } from './symbols.ts';
import { joinSigns, type TokenLine } from './tokens.ts';

const DATA_STARTS = new Set(['integer', 'real', 'string', '+', '-']);

/** One file with its includes. Its labels, macros and constants are its own. */
export class AssemblyUnit {
  readonly constants: Constants;
  readonly assignments: Assignments;
  readonly macros: Macros;
  readonly #assembly: MipsAssembly;
  readonly #symbols: MipsSymbols;
  readonly #directives: Directives;
  readonly #lines: readonly TokenLine[];
  #dropping = false;

  /** Like MARS, it defines and replaces constants, and finds bad tokens, before anything else. */
  constructor(assembly: MipsAssembly, lines: readonly TokenLine[]) {
    const { vocabulary, report, options } = assembly;
    this.#assembly = assembly;
    this.constants = new Constants(vocabulary, report);
    this.macros = new Macros(vocabulary, report);
    this.#symbols = new MipsSymbols(assembly.symbols, options.dialect, report);
    this.#directives = new Directives(assembly, this.#symbols);
    this.#lines = lines.map((line) => this.constants.apply(this.#checked(line)));
    this.assignments = new Assignments(this.#symbols, report);
    if (options.dialect.assignments === 'anywhere') this.assignments.defineAhead(this.#lines);
  }

  /** Gives every label its address. */
  layOut(): void {
    this.#assembly.segment = this.#assembly.textSegment;
    for (const line of this.#lines) {
      if (line.tokens.length > 0 && !this.macros.record(line)) this.#line(line);
    }
    this.macros.endOfFile();
    this.#symbols.publish();
  }

  /** Call when every file has been laid out. */
  finish(): void {
    this.#directives.data.patch();
  }

  /** A line with a bad token is cut down to its label, so that one typo makes one error. */
  #checked(line: TokenLine): TokenLine {
    const { place, tokens } = line;
    const token = tokens.find(({ kind }) => kind === 'invalid');
    if (!token) return line;
    this.#assembly.report.error(place, token, invalidToken(token, tokens));
    const labelled = tokens[0] !== token && tokens[1]?.kind === ':';
    return { place, tokens: labelled ? tokens.slice(0, 2) : [] };
  }

  #line(line: TokenLine): void {
    const { vocabulary, options } = this.#assembly;
    if (options.dialect.marsQuirks) {
      this.#statement(line);
      return;
    }
    const { place } = line;
    const expanded =
      options.dialect.operandMacros && !/^\.macro$/i.test(line.tokens[0].text)
        ? this.macros.expandOperands(line, (each) => this.constants.apply(each))
        : line.tokens;
    for (const tokens of splitStatements(expanded, vocabulary)) {
      if (options.dialect.assignments === 'nowhere') this.#statement({ place, tokens });
      else if (tokens[1]?.kind === '=') this.assignments.define({ place, tokens });
      else this.#statement(this.assignments.apply({ place, tokens }, this.#assembly.inData));
    }
  }

  #statement({ place, tokens: written }: TokenLine): void {
    const assembly = this.#assembly;
    const { vocabulary, report, options } = assembly;
    let tokens = joinSigns(written, options.dialect, (token) => vocabulary.isLabel(token));
    // Only one label is allowed, but define a few more so that their uses cause no further errors.
    for (let count = 0; vocabulary.startsWithLabel(tokens) && count < 4; count++) {
      const [label] = tokens;
      if (count === 1) {
        const remedy = `Start a new line before ${quote(label.text)}.`;
        report.error(place, label, { message: 'A line can have only one label.', remedy });
      }
      this.#symbols.define(place, label, assembly.address, assembly.inData ? 'data' : 'text');
      tokens = tokens.slice(2);
    }
    if (tokens.length === 0) return;

    const line = { place, tokens };
    const word = tokens[0].kind === 'name' ? tokens[0].text.toLowerCase() : '';
    if (word === '.macro' && vocabulary.directives.has(word)) this.macros.begin(line);
    else if (vocabulary.directives.has(word)) {
      this.#dropping = false;
      this.#directives.run(word, line);
    } else if (this.macros.expand(line, (each) => this.#line(this.constants.apply(each)))) return;
    else if (word[0] === '.') this.#directives.unknown(line);
    else if (assembly.inData) this.#amongData(line);
    else if (vocabulary.instructions.has(word)) this.#instruction(word, line);
    else this.#unknown(line);
  }

  #amongData(line: TokenLine): void {
    const { vocabulary, report, options } = this.#assembly;
    const [first] = line.tokens;
    const isInstruction = vocabulary.instructions.has(first.text.toLowerCase());
    if (DATA_STARTS.has(first.kind) || (vocabulary.isLabel(first) && !isInstruction)) {
      this.#directives.data.store(line, 0);
    } else if (!this.#dropping) {
      this.#dropping = true;
      const { fork } = options.dialect;
      const [message, remedy] =
        first.kind === 'name'
          ? ['Instructions cannot go in .data', 'Put .text on a line before them.']
          : [`A line of data cannot start with ${quote(first.text)}`, 'Rename or remove it.'];
      const ending = fork ? '.' : ': MARS skips this line, and any like it, in silence.';
      report[fork ? 'error' : 'warn'](line.place, first, { message: message + ending, remedy });
    }
  }

  #instruction(name: string, { place, tokens }: TokenLine): void {
    const assembly = this.#assembly;
    const { vocabulary, report, options } = assembly;
    const [mnemonic] = tokens;
    const operands = parseOperands(tokens);
    const usage = vocabulary.usageFor(name, operands);
    if (!usage) {
      const { token, ...problem } = operandMistake(options.dialect, tokens, operands);
      report.error(place, token, problem);
      return;
    }
    if (usage.kind !== 'instruction' && !options.pseudoInstructions) {
      report.error(place, mnemonic, {
        message: `"${usage.syntax}" is a pseudo-instruction, and those are turned off.`,
        remedy: 'Write the basic instructions that it stands for.',
      });
    }
    for (const token of tokens) warnIfWrapped(report, place, token);
    const label = operands.find((operand) => operand.label)?.label;
    if (name === 'b' && label && !vocabulary.isLabel(label)) {
      report.warnOfMars(place, label, {
        message: `MARS garbles this branch in silence, because ${quote(label.text)} is also an instruction.`,
        remedy: 'Rename the label, or use j.',
      });
    }
    const symbols = this.#symbols;
    const reference = label && symbols.inCode(place, label);
    const statement = { place, mnemonic, usage, operands, symbols, reference };
    assembly.address = assembly.code.add(assembly.address, statement);
  }

  #unknown({ place, tokens }: TokenLine): void {
    const { report, options } = this.#assembly;
    const macros = [...this.macros.defined.keys()];
    const definition = this.#lines.find(
      ({ tokens: [first, name] }) => name?.text === tokens[0].text && /^\.macro$/i.test(first.text),
    );
    const problem =
      this.macros.mismatch(tokens) ??
      unknownStatement(options.dialect, { place, tokens }, macros, definition?.place);
    report.error(place, tokens[0], problem);
  }
}
