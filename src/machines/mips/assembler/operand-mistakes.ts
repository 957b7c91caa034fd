import { oneOf, quote } from '../../../core/diagnostic.ts';
import { DIALECTS, type Dialect } from '../dialect.ts';
import { textOf } from './constants.ts';
import { NO_ARITHMETIC, registerMistake } from './mistakes.ts';
import type { ParsedOperand } from './operands.ts';
import type { AssemblyProblem } from './report.ts';
import type { Token } from './tokens.ts';
import { type Usage, vocabularyOf } from './vocabulary.ts';

type Mistake = AssemblyProblem & { readonly token: Token };

/** Instructions that are easily taken for one another, each with what it is for. */
const SIMILAR_INSTRUCTIONS: readonly Readonly<Record<string, string>>[] = [
  { li: 'a number', move: 'a register', la: "a label's address", 'mov.s': 'floats' },
  { j: 'a label', jr: 'a register' },
  { jal: 'a label', jalr: 'a register' },
  { mult: 'two registers', mul: 'a result in a register' },
  { lw: 'an integer register', 'l.s': 'a float' },
  { sw: 'an integer register', 's.s': 'a float' },
  { beq: 'two values', beqz: 'comparing with zero' },
  { bne: 'two values', bnez: 'comparing with zero' },
  ...['add', 'sub', 'mul', 'div'].map((name) => ({ [name]: 'integers', [`${name}.s`]: 'floats' })),
  ...['add', 'addu', 'sub', 'subu', 'and', 'or', 'xor', 'slt', 'sltu'].map((name) => ({
    [name]: 'a register',
    [name.replace(/u?$/, 'i$&')]: 'this number',
  })),
  ...['sll', 'srl', 'sra'].map((name) => ({ [name]: 'a number', [`${name}v`]: 'a register' })),
];

/** Why no form of an instruction takes these operands. */
export function operandMistake(
  dialect: Dialect,
  tokens: readonly Token[],
  operands: readonly ParsedOperand[],
): Mistake {
  const name = tokens[0].text.toLowerCase();
  const usages = vocabularyOf(dialect).instructions.get(name) ?? [];
  const syntaxMistake = syntaxMistakeIn(tokens);
  if (syntaxMistake) return syntaxMistake;

  const alternative = suggestSimilar(dialect, name, operands) ?? suggestDialect(name, operands);
  const forms = `Write ${oneOf(usages.map((usage) => `"${usage.syntax}"`))}.`;
  // Commas count for nothing, so `sw 5, ($t0)` has one operand.
  const merged = operands.length === 1 && operands[0].base !== undefined;
  const candidates = usages.filter(
    ({ slots }) => slots.length === operands.length || (merged && slots.length === 2),
  );
  if (candidates.length === 0) {
    const counts = oneOf([...new Set(usages.map((usage) => usage.slots.length))].sort());
    return {
      token: tokens[0],
      message: `${name} takes ${counts} operand${counts === '1' ? '' : 's'}, not ${operands.length}.`,
      remedy: alternative ?? forms,
    };
  }
  const firstMisfit = ({ slots }: Usage): number =>
    slots.findIndex((slot, index) => !slot.fits(operands[index]));
  const index = Math.max(...candidates.map(firstMisfit));
  const operand = operands[index];
  const wanted = candidates.filter((each) => firstMisfit(each) === index);
  // Keep the last rule of each sort, because it accepts all that the earlier ones do.
  const bySort = wanted.map(({ slots }) => slots[index].wants).map((w) => [sortOf(w), w] as const);
  const wants = oneOf([...new Map(bySort).values()]);
  const position = wanted[0].slots.length === 1 ? 'operand' : `${ORDINALS[index]} operand`;
  return {
    token: operand.tokens[0],
    message: `The ${position} of ${name} must be ${wants}, not ${quote(textOf(operand.tokens))}.`,
    remedy: remedyFor(operand, wants, alternative) ?? forms,
  };
}

const ORDINALS = ['first', 'second', 'third'];

function sortOf(wants: string): string {
  return /^an /.test(wants) ? 'address' : /^a (whole )?number/.test(wants) ? 'number' : wants;
}

/** A mistake that is plain from the tokens, whatever the instruction. */
function syntaxMistakeIn(tokens: readonly Token[]): Mistake | undefined {
  for (let at = 1; at < tokens.length; at++) {
    const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    const found = (message: string, remedy: string): Mistake => ({ token, message, remedy });
    const register = registerMistake(token);
    if (register) return { token, ...register };
    if (token.kind === 'parameter') {
      return found(
        `${quote(token.text)} means something only inside a macro.`,
        'For an address, use la.',
      );
    }
    if (token.kind === '-' && before.kind === 'name' && at > 1 && after?.kind === 'integer') {
      return found('MARS cannot subtract from a label.', `Write ${before.text} + -${after.text}.`);
    }
    const signed = /^[+-]./.test(token.text) && token.joined && before.kind !== '+';
    if (signed || token.kind === '-' || (token.kind === '+' && before.kind !== 'name')) {
      return found(`${quote(token.text)} cannot go here.`, NO_ARITHMETIC);
    }
    if (token.kind === '(' && before.kind === 'register' && token.joined) {
      return found(
        'An offset cannot be a register.',
        'Add the two registers first, and use 0 as the offset.',
      );
    }
    const bracketed = after?.kind === 'register' && tokens[at + 2]?.kind === ')';
    if (token.kind === '(' && !bracketed && !(after && registerMistake(after))) {
      return found(
        'Brackets must hold one register and nothing else.',
        'Write label, 4($sp) or label($t1).',
      );
    }
  }
  return undefined;
}

function suggestSimilar(
  dialect: Dialect,
  name: string,
  operands: readonly ParsedOperand[],
): string | undefined {
  const fitting = SIMILAR_INSTRUCTIONS.filter((family) => name in family)
    .flatMap((family) => Object.entries(family))
    .find(([relative]) => vocabularyOf(dialect).usageFor(relative, operands));
  return fitting && `For ${fitting[1]}, use ${fitting[0]}.`;
}

function suggestDialect(name: string, operands: readonly ParsedOperand[]): string | undefined {
  if (!vocabularyOf(DIALECTS.mars).usageFor(name, operands)) return undefined;
  return "The Pitt fork has dropped this form. For stock MARS's language, set dialect=mars.";
}

function remedyFor(
  operand: ParsedOperand,
  wants: string,
  alternative?: string,
): string | undefined {
  const { kind, text } = operand.tokens[0];
  if (operand.kind === 'label' && /number/.test(wants) && !/label/.test(wants)) {
    const constant = `If it is a constant, define it above with .eqv ${text}.`;
    return `${constant} If it is a variable, load it with lw. ${alternative ?? ''}`.trim();
  }
  if (alternative) return alternative;
  if (kind === 'string')
    return 'Put the text in .data under a label, and use la. A character takes single quotes.';
  if (kind === 'real')
    return 'Whole numbers have 32 bits. Put any other in .data, with .float or .double.';
  if (kind === 'register' && /address|offset/.test(wants)) {
    return `For the memory that it points to, write (${text}). To copy it, use move.`;
  }
  if (/to 31$/.test(wants) && operand.kind === 'number') return 'A register has 32 bits.';
  if (!/^a (register|number)/.test(wants) || /before/.test(wants)) return undefined;
  if (kind === 'integer' && (operand.kind === 'number' || !operand.tokens[1].joined))
    return 'Put the number in a register first, with li.';
  const stored = operand.kind === 'label' || operand.kind === 'address';
  return stored ? 'Load it into a register first, with lw.' : undefined;
}
