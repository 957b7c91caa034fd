import { quote } from '../../../core/diagnostic.ts';
import { lineName, type Place, type TextSegment } from '../image.ts';
import { encode, FORMS, type MipsForm } from '../instructions/index.ts';
import { hex, within } from '../layout.ts';
import type { BasicInstruction, ExpansionContext } from './expansion.ts';
import { LIMITS } from './limits.ts';
import { isSigned16, type ParsedOperand } from './operands.ts';
import type { AssemblyOptions } from './options.ts';
import type { AssemblyLog } from './report.ts';
import type { MipsSymbols, Reference } from './symbols.ts';
import type { Token } from './tokens.ts';
import type { Usage } from './vocabulary.ts';

export interface InstructionStatement {
  readonly place: Place;
  readonly mnemonic: Token;
  readonly usage: Usage;
  readonly operands: readonly ParsedOperand[];
  readonly symbols: MipsSymbols;
  /** No instruction takes more than one label. */
  readonly reference?: Reference;
}

/** Statements at consecutive addresses. */
interface Run {
  readonly address: number;
  readonly statements: InstructionStatement[];
  end: number;
}

/** By mnemonic, and then by how many fields they have. */
const BASIC: Record<string, MipsForm[]> = {};
for (const form of FORMS) {
  BASIC[form.mnemonic] ??= [];
  BASIC[form.mnemonic][form.operands.length] = form;
}

/** Lays out a program's instructions, and encodes them once every label has its address. */
export class Code {
  readonly farTargets = new Map<number, number>();
  readonly #options: AssemblyOptions;
  readonly #measuring: ExpansionContext;
  readonly #report: AssemblyLog;
  readonly #runs: Run[] = [];
  #words = 0;

  constructor(options: AssemblyOptions, report: AssemblyLog) {
    this.#options = options;
    this.#measuring = { ...options, addProblem: () => {} };
    this.#report = report;
  }

  /** Returns the address after the statement. Its size never depends on where a label is. */
  add(address: number, statement: InstructionStatement): number {
    const words = statement.usage.expand(statement.operands, this.#measuring).length;
    const end = address + 4 * words;
    const { text, kernelText } = this.#options.layout;
    const range = within(kernelText, address) ? kernelText : text;
    const { place, mnemonic } = statement;
    this.#words += words;
    if (address % 4 !== 0 || address < range.start || address > range.end) {
      this.#report.abandon(place, mnemonic, {
        message: `An instruction cannot go at ${hex(address)}.`,
        remedy: `Give .text a multiple of 4 from ${hex(text.start)} up to ${hex(text.end)}, or no address.`,
      });
    }
    if (end > range.end || this.#words > LIMITS.instructions) {
      this.#report.abandon(place, mnemonic, {
        message: `The code is past the limit of its segment, which holds ${(range.end - range.start) / 4} instructions.`,
        remedy: 'Use loops and functions where the code repeats itself.',
      });
    }
    const run = this.#runs.at(-1);
    if (run?.end === address) {
      run.statements.push(statement);
      run.end = end;
    } else this.#runs.push({ address, statements: [statement], end });
    return end;
  }

  encode(): TextSegment[] {
    const segments = this.#runs.map((run) => this.#encodeRun(run));
    const joined: TextSegment[][] = [];
    let end = -1;
    for (const segment of segments.sort((a, b) => a.address - b.address)) {
      const group = joined[joined.length - 1];
      if (segment.address < end) {
        const [place, before] = [segment.places[0], group[group.length - 1]];
        const other = before.places[(segment.address - before.address) / 4];
        this.#report.error(place, undefined, {
          message: `The address ${hex(segment.address)} already holds the instruction on ${lineName(other, place)}.`,
          remedy: 'Change or remove the address after .text or .ktext.',
        });
        continue;
      }
      if (segment.address === end) group.push(segment);
      else joined.push([segment]);
      end = segment.address + 4 * segment.words.length;
    }
    return joined.map(concatenate);
  }

  #encodeRun({ address, statements, end }: Run): TextSegment {
    const words = new Uint32Array((end - address) / 4);
    const places: Place[] = [];
    const pseudoForms: (string | undefined)[] = [];
    let place: Place;
    const context: ExpansionContext = {
      ...this.#options,
      addProblem: (severity, { tokens }, problem) =>
        this.#report[severity === 'error' ? 'error' : 'warn'](place, tokens[0], problem),
    };
    for (const statement of statements) {
      place = statement.place;
      const { usage, operands, symbols, reference } = statement;
      const target = reference && symbols.addressOf(reference);
      if (reference && target === undefined) {
        this.#report.error(place, reference.token, symbols.undefinedLabel(place, reference));
      }
      const labelled = target ?? address + 4 * places.length;
      const resolved = reference
        ? operands.map((each) => (each.label ? { ...each, value: each.value + labelled } : each))
        : operands;
      for (const basic of usage.expand(resolved, context)) {
        words[places.length] = this.#encodeBasic(basic, address + 4 * places.length, statement);
        places.push(place);
        pseudoForms.push(usage.kind === 'instruction' ? undefined : usage.syntax);
      }
    }
    return { address, words, places, pseudoForms };
  }

  #encodeBasic(
    [mnemonic, ...operands]: BasicInstruction,
    address: number,
    statement: InstructionStatement,
  ): number {
    const form = BASIC[mnemonic][operands.length];
    const values = operands.map((each) =>
      typeof each === 'number' ? each : address + 4 + 4 * each.skip,
    );
    const [kind, target] = [form.operands.at(-1)?.kind, values[values.length - 1]];
    const { place, reference } = statement;
    if (kind === 'jumpLabel' && (target ^ address) >>> 28) {
      this.#report.error(place, reference?.token, {
        message: `${mnemonic} cannot reach ${quote(reference?.token.text)}, which is at ${hex(target)} in another segment.`,
        remedy: 'If it labels code, put .text before it. To cross segments, use la and then jr.',
      });
    }
    if (kind === 'branchLabel' && !isSigned16((target - address - 4) >> 2)) {
      this.farTargets.set(address, target);
      this.#report.warn(place, reference?.token, {
        message: `${quote(reference?.token.text)} is too far for a branch. MARS gets there, but with machine code that would not.`,
        remedy: 'Branch on the opposite condition over a j.',
      });
    }
    return encode(form, values, address);
  }
}

function concatenate(group: readonly TextSegment[]): TextSegment {
  if (group.length === 1) return group[0];
  const { address } = group[0];
  const places = group.flatMap((segment) => segment.places);
  const words = new Uint32Array(places.length);
  for (const segment of group) words.set(segment.words, (segment.address - address) / 4);
  const pseudoForms = group.flatMap((segment) => segment.pseudoForms);
  return { address, words, places, pseudoForms };
}
