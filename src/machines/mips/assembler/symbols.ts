import { quote } from '../../../core/diagnostic.ts';
import { didYouMean } from '../../../core/spelling.ts';
import type { Dialect } from '../dialect.ts';
import { type ImageSymbol, lineName, type Place } from '../image.ts';
import { registerMistake } from './mistakes.ts';
import type { AssemblyLog, AssemblyProblem } from './report.ts';
import type { Token } from './tokens.ts';

type Label = { -readonly [Key in keyof ImageSymbol]: ImageSymbol[Key] };

/** A use of a label. `scope` is the function that it is local to, if any. */
export interface Reference {
  readonly token: Token;
  readonly scope?: string;
}

/** The labels of a whole program. */
export class ProgramSymbols {
  readonly all: Label[] = [];
  readonly globals = new Map<string, Label>();
}

/** The labels of one file and its includes. */
export class MipsSymbols {
  readonly #program: ProgramSymbols;
  readonly #dialect: Dialect;
  readonly #report: AssemblyLog;
  readonly #labels = new Map<string, Label>();
  readonly #byAddress = new Map<number, Label[]>();
  readonly #exports: { place: Place; token: Token }[] = [];
  #function: string | undefined;

  constructor(program: ProgramSymbols, dialect: Dialect, report: AssemblyLog) {
    this.#program = program;
    this.#dialect = dialect;
    this.#report = report;
  }

  define(place: Place, token: Token, address: number, kind: Label['kind']): void {
    const reference = kind === 'text' ? this.inCode(place, token) : { token };
    if (kind === 'text' && token.text[0] !== '_') this.#function = token.text;
    const earlier = this.#labels.get(keyOf(reference));
    if (earlier) {
      this.#report.error(place, token, {
        message: `The label ${quote(token.text)} was already defined on ${lineName(earlier, place)}.`,
        remedy: 'Give one of them another name.',
      });
      return;
    }
    const label = this.#add(place, reference, address, kind);
    this.#labels.set(keyOf(reference), label);
    this.#labelsAt(address).push(label);
  }

  /** Returns false if the name is global already. */
  defineExtern(place: Place, token: Token, address: number): boolean {
    if (this.#program.globals.has(token.text)) return false;
    const label = this.#add(place, { token }, address, 'data');
    label.global = true;
    this.#program.globals.set(token.text, label);
    return true;
  }

  /** What a name means when it is written in code at this point. */
  inCode(place: Place, token: Token): Reference {
    if (!this.#dialect.localLabels || token.text[0] !== '_') return { token };
    if (this.#function === undefined) {
      this.#report.warn(place, token, {
        message: `${quote(token.text)} starts with _ and so is local, but no function has begun.`,
        marsText: 'no function label has been seen yet.',
      });
    }
    return { token, scope: this.#function };
  }

  /** Moves every label at `from` to `to`, when the data after them is aligned or goes to `.data`. */
  move(from: number, to: number, kind?: Label['kind']): void {
    const moved = this.#byAddress.get(from) ?? [];
    this.#byAddress.delete(from);
    for (const label of moved) {
      label.address = to;
      label.kind = kind ?? label.kind;
      this.#labelsAt(to).push(label);
    }
  }

  hasLabelAt(address: number): boolean {
    return this.#byAddress.has(address);
  }

  export(place: Place, token: Token): void {
    this.#exports.push({ place, token });
  }

  /** Makes the exported labels global, once the whole file has been read. */
  publish(): void {
    for (const [name, label] of this.#dialect.sharedLabels ? this.#labels : []) {
      if (!this.#program.globals.has(name)) this.#program.globals.set(name, label);
    }
    for (const { place, token } of this.#exports) {
      const label = this.#labels.get(token.text);
      const earlier = this.#program.globals.get(token.text);
      if (!this.#dialect.marsQuirks && (!label || earlier === label)) continue;
      if (!label) {
        this.#report.error(place, token, {
          message: `${quote(token.text)} is declared global, but this file has no such label.`,
          remedy:
            didYouMean(token.text, this.#labels.keys()) ??
            `Put "${token.text}:" where it starts. Only the file that defines a label declares it.`,
        });
      } else if (earlier) {
        this.#report.error(place, token, {
          message: `${quote(token.text)} is global already, from ${lineName(earlier, place)}.`,
          remedy: 'Declare it once. A file that is included must not be assembled on its own too.',
        });
      } else {
        label.global = true;
        this.#program.globals.set(token.text, label);
      }
    }
  }

  addressOf(reference: Reference): number | undefined {
    const key = keyOf(reference);
    return (this.#labels.get(key) ?? this.#program.globals.get(key))?.address;
  }

  undefinedLabel(place: Place, { token, scope }: Reference): AssemblyProblem {
    const name = quote(token.text);
    const namesake = this.#program.all.find((label) => label.name === token.text);
    if (namesake && (scope !== undefined || namesake.scope !== undefined)) {
      return {
        message: `The label ${name} on ${lineName(namesake, place)} cannot be reached from here.`,
        remedy: `In this dialect a label that starts with _ is local to one function. Rename it without the _.`,
      };
    }
    if (namesake) {
      return {
        message: `The label ${name} belongs to ${namesake.file} alone.`,
        remedy: `Add ".globl ${token.text}" to that file.`,
      };
    }

    const remedy =
      didYouMean(token.text, this.#visibleIn(scope)) ??
      `Define it with "${token.text}:", or assemble or .include the file that does.`;
    return registerMistake(token) ?? { message: `There is no label ${name}.`, remedy };
  }

  *#visibleIn(scope: string | undefined): Iterable<string> {
    for (const label of this.#labels.values()) {
      if (label.scope === undefined || label.scope === scope) yield label.name;
    }
    yield* this.#program.globals.keys();
  }

  #add(place: Place, { token, scope }: Reference, address: number, kind: Label['kind']): Label {
    const { text: name, column } = token;
    const { file, line, caller } = place;
    const label = { file, line, caller, column, name, scope, address, kind, global: false };
    this.#program.all.push(label);
    return label;
  }

  #labelsAt(address: number): Label[] {
    const labels = this.#byAddress.get(address) ?? [];
    this.#byAddress.set(address, labels);
    return labels;
  }
}

function keyOf({ token, scope }: Reference): string {
  return scope === undefined ? token.text : `${scope} ${token.text}`;
}
