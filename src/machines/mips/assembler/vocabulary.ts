import { quote } from '../../../core/diagnostic.ts';
import type { Dialect } from '../dialect.ts';
import type { DirectiveMeaning } from '../dialect-traits.ts';
import { FORMS, type MipsForm } from '../instructions/index.ts';
import { dialectForms } from './dialect-forms.ts';
import type { Expansion } from './expansion.ts';
import { OPERAND_RULES, type OperandRule, type ParsedOperand } from './operands.ts';
import { type PseudoForm, pseudoForms } from './pseudo-forms.ts';
import type { AssemblyProblem } from './report.ts';
import type { Token } from './tokens.ts';

/** One way to write an instruction or directive, for an editor to offer and explain. */
export interface Help {
  readonly name: string;
  readonly kind: 'instruction' | 'pseudo-instruction' | 'directive';
  readonly syntax: string;
  readonly help: string;
}

export interface Usage extends Help {
  readonly slots: readonly OperandRule[];
  readonly expand: Expansion;
}

const DIRECTIVES = {
  '.text [address]': 'Instructions follow.',
  '.data [address]': 'Variables and other data follow.',
  '.ktext [address]': 'Kernel instructions follow. The exception handler goes at 0x80000180.',
  '.kdata [address]': 'Kernel data follows.',
  '.word value, …': 'Stores 32-bit numbers or the addresses of labels. 0:10 is ten zeros.',
  '.half value, …': 'Stores 16-bit numbers. 0:10 is ten zeros.',
  '.byte value, …': 'Stores 8-bit numbers or characters. 0:10 is ten zeros.',
  '.float value, …': 'Stores 32-bit real numbers.',
  '.double value, …': 'Stores 64-bit real numbers.',
  '.ascii "text"': 'Stores text, with nothing to mark its end.',
  '.asciiz "text"': 'Stores text and then a zero byte, as printing needs.',
  '.space bytes': 'Leaves room for so many bytes. It does not align: put .align 2 first for words.',
  '.align power': 'Moves on to a multiple of 2 to this power. 0 turns automatic alignment off.',
  '.globl label, …': 'Lets other files use these labels of this file.',
  '.extern label bytes': 'Leaves room for a variable that every file can use.',
  '.eqv NAME text': 'Replaces NAME by the text on every later line.',
  '.macro name (%parameter, …)': 'Begins lines that are pasted in wherever the name is used.',
  '.end_macro': 'Ends a macro.',
  '.include "file"': 'Pastes in another file, found from the folder of this one.',
  '.set option': 'Does nothing. Other assemblers take options from it.',
};

const DIALECT_DIRECTIVES: Record<DirectiveMeaning, [operands: string, help: string]> = {
  '.globl': ['label, …', 'The same as .globl.'],
  '.data': ['[address]', 'The same as .data.'],
  '.extern': ['label bytes', 'Leaves room for a variable.'],
  '.entry': ['label', 'Starts the program at this label.'],
  ignored: ['…', 'Does nothing. Compilers write it as a note.'],
};

/** The instructions and directives of one dialect. Their names ignore letter case. */
export class Vocabulary {
  /** The first usage that fits is the one meant. */
  readonly instructions = new Map<string, Usage[]>();
  readonly directives = new Map<string, Help>();

  readonly #mnemonicLabels: boolean;

  constructor(dialect: Dialect) {
    this.#mnemonicLabels = dialect.mnemonicLabels;
    const has = ({ syntax }: { syntax: string }): boolean => !dialect.lacks?.test(syntax);
    const addPseudo = (form: PseudoForm): void =>
      this.#add('pseudo-instruction', form, form.expand);
    const { overrides, additions } = dialectForms(dialect, (name, operands, context) => {
      const usage = this.usageFor(name, operands);
      if (!usage) throw new Error(`No form of ${name} takes the operands that it was given.`);
      return usage.expand(operands, context);
    });
    overrides.forEach(addPseudo);
    for (const form of FORMS.filter(has)) this.#add('instruction', form, asItself(form));
    [...pseudoForms(dialect).filter(has), ...additions].forEach(addPseudo);
    const own = Object.entries(dialect.directives).map(([name, meaning]) => {
      const [operands, help] = DIALECT_DIRECTIVES[meaning];
      return [`${name} ${operands}`, help];
    });
    for (const [syntax, help] of [...Object.entries(DIRECTIVES), ...own]) {
      const [name] = syntax.split(' ');
      if (has({ syntax })) this.directives.set(name, { name, kind: 'directive', syntax, help });
    }
  }

  usageFor(mnemonic: string, operands: readonly ParsedOperand[]): Usage | undefined {
    return this.instructions
      .get(mnemonic)
      ?.find(
        ({ slots }) =>
          slots.length === operands.length && slots.every((slot, i) => slot.fits(operands[i])),
      );
  }

  /** Whether the token is a name that the language has not taken for itself. */
  isLabel({ kind, text }: Token): boolean {
    if (kind !== 'name') return false;
    const word = text.toLowerCase();
    return (this.#mnemonicLabels || !this.instructions.has(word)) && !this.directives.has(word);
  }

  /** Where a label is defined, even a mnemonic will do for one. */
  startsWithLabel([first, second]: readonly Token[]): boolean {
    return (
      second?.kind === ':' &&
      first.kind === 'name' &&
      !this.directives.has(first.text.toLowerCase())
    );
  }

  badName({ kind, text }: Token, thing: string): AssemblyProblem {
    const taken = kind.endsWith('register') ? 'a register' : kind === 'name' ? 'built in' : '';
    return {
      message: `${quote(text)} cannot be the name of a ${thing}${taken && `: it is ${taken}`}.`,
      remedy: taken
        ? 'Choose another name.'
        : 'A name is made of letters, digits and _, and does not start with a digit.',
    };
  }

  #add(
    kind: Help['kind'],
    { syntax, help }: Pick<Help, 'syntax' | 'help'>,
    expand: Expansion,
  ): void {
    const [name, ...operands] = syntax.split(/,? /);
    const usage = {
      name,
      kind,
      syntax,
      help,
      slots: operands.map((each) => OPERAND_RULES[each]),
      expand,
    };
    this.instructions.set(name, [...(this.instructions.get(name) ?? []), usage]);
  }
}

function asItself({ mnemonic, syntax }: MipsForm): Expansion {
  const flag = syntax.split(/,? /).findIndex((name) => name === 'cc' || name === 'flag') - 1;
  return (operands, context) => {
    if (operands[flag]?.value > 7) {
      const message = 'The FPU has flags 0 to 7 alone. MARS garbles this in silence.';
      context.addProblem('warning', operands[flag], { message });
    }
    const step: [string, ...number[]] = [mnemonic];
    for (const { value, base } of operands) {
      step.push(value);
      if (base !== undefined) step.push(base);
    }
    return [step];
  };
}

const VOCABULARIES = new WeakMap<Dialect, Vocabulary>();

export function vocabularyOf(dialect: Dialect): Vocabulary {
  const vocabulary = VOCABULARIES.get(dialect) ?? new Vocabulary(dialect);
  VOCABULARIES.set(dialect, vocabulary);
  return vocabulary;
}

/** Every form of every instruction, pseudo-instruction and directive. */
export function helpFor(dialect: Dialect): Help[] {
  const { instructions, directives } = vocabularyOf(dialect);
  const entries = [...[...instructions.values()].flat(), ...directives.values()];
  return entries.map(({ name, kind, syntax, help }) => ({ name, kind, syntax, help }));
}
