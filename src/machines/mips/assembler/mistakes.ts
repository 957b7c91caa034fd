/** Explains bad tokens, statements and data in words that a beginner can act on. */
import { quote } from '../../../core/diagnostic.ts';
import { didYouMean } from '../../../core/spelling.ts';
import { DIALECTS, type Dialect } from '../dialect.ts';
import { lineName, type Place } from '../image.ts';
import { REGISTER_NAMES } from '../registers.ts';
import { parseOperands } from './operands.ts';
import type { AssemblyLog, AssemblyProblem } from './report.ts';
import type { Token, TokenLine } from './tokens.ts';
import { vocabularyOf } from './vocabulary.ts';

export const NO_ARITHMETIC =
  'MARS does no arithmetic, apart from label+number. Write the result, or work it out in registers.';

const USE_PITT = "For the Pitt fork's language, set dialect=pitt.";

/** The first pattern that matches an invalid token gives the cause and the remedy. */
// biome-ignore format: a table reads best with a row to a line or two
const BAD_TOKENS: readonly [RegExp, string, string][] = [
  [/^(;|\/\/|\/\*)/, 'does not start a comment', 'Comments start with #.'],
  [/[“”„]/, 'has a curly quote, as pasted from a document', 'Type a straight one: "'],
  [/[‘’`´]/, 'has a curly quote or an accent', "Type a straight quote: '"],
  [/[‐-―−]/, 'has a dash, as pasted from a document', 'Type a plain minus sign: -'],
  [/[，：（）＃＄；]/, 'has full-width punctuation', 'Type it again with a Western keyboard layout.'],
  [/\ufffd/, 'has bytes that are not UTF-8', 'Type it again, and save the file as UTF-8.'],
  [/^'/, 'is not a character', `Put one character in single quotes, as in 'a' or '\\n'. Text takes double quotes.`],
  [/;$/, 'ends with a semicolon', 'Remove it: the end of the line ends a statement.'],
  [/^0b[01]+$/i, 'is a binary number, which MARS 4.5 cannot read', `Write it in hexadecimal. ${USE_PITT}`],
  [/^-?0x[\da-f]+$/i, 'does not fit in 32 bits', 'Use at most eight hexadecimal digits.'],
  [/^\d[\da-f]*h$|^0x/i, 'is not a number', 'Hexadecimal is 0x and then 0 to 9 and a to f: 0x1f'],
  [/[[\]]/, 'has a square bracket', 'Addresses take round ones: 4($sp) or array($t0)'],
  [/^%(hi|lo)?$|[*/<>|&~^%]/, 'is arithmetic', NO_ARITHMETIC],
  [/=/, 'has an equals sign', 'Define a constant with .eqv NAME 5, and set a register with li.'],
  [/^\d/, 'is neither a number nor a name', 'A name cannot start with a digit.'],
  [/^/, 'is not a word that MARS can read', 'A name is made of letters, digits and _.'],
];

export function invalidToken(token: Token, line: readonly Token[]): AssemblyProblem {
  const unseen = /[\p{Z}\p{C}]/u.exec(token.text.replaceAll(/[ \t]/g, ''))?.[0];
  if (unseen) {
    const code = `U+${unseen.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    const what = unseen === '\u00a0' ? 'a no-break space' : 'an invisible character';
    return {
      message: `This line has ${what} (${code}), as pasted from a document or web page.`,
      remedy: 'Delete it, and type a plain space where one is needed.',
    };
  }
  const quoted = /^\.include$/i.test(line[0].text);
  const [, cause, remedy] = BAD_TOKENS.find(([pattern]) => pattern.test(token.text)) ?? [];
  return {
    message: `${quote(token.text)} ${cause}.`,
    remedy: quoted ? 'Put the name in straight double quotes: .include "file.asm"' : remedy,
  };
}

export function warnIfWrapped(report: AssemblyLog, place: Place, token: Token): void {
  const { kind, text, value } = token;
  if (kind !== 'integer' || text.length < 10 || !(Number(text) >= 2 ** 32)) return;
  const message = `${quote(text)} does not fit in 32 bits, so MARS takes it for ${value}.`;
  report.warn(place, token, { message });
}

/** If a name was surely meant for a register, says what is wrong with it. */
export function registerMistake({ kind, text }: Token): AssemblyProblem | undefined {
  if (kind !== 'name') return undefined;
  const bare = text.replace(/^\$/, '');
  const lower = bare.toLowerCase();
  const exists = REGISTER_NAMES.includes(lower) || /^f([12]?\d|3[01])$/.test(lower);
  if (!exists && bare === text) return undefined;
  const message = `There is no register ${quote(text)}.`;
  if (exists && bare !== lower) return { message, remedy: `Write it in lower case: $${lower}` };
  if (exists) {
    return {
      message: `The register ${quote(text)} lacks its $.`,
      remedy: `Write $${text}. ${USE_PITT}`,
    };
  }
  if (lower === 's8') return { message, remedy: 'MARS calls it $fp.' };
  if (/^(hi|lo)$/.test(lower)) return { message, remedy: `Read it with mf${lower}.` };
  if (/^r\d+$/.test(lower)) return { message, remedy: `By number, it is $${lower.slice(1)}.` };
  const family = /^([tsavkf]?)\d+$/.exec(lower)?.[1];
  if (family !== undefined) {
    const size = REGISTER_NAMES.filter((name) => name[0] === family && /\d/.test(name)).length;
    return { message, remedy: `They run from $${family}0 to $${family}${(size || 32) - 1}.` };
  }
  const names = REGISTER_NAMES.map((name) => `$${name}`);
  return {
    message,
    remedy: didYouMean(text, names) ?? 'Registers are $t0, $s0, $a0 and the like.',
  };
}

/** What to do for instructions that other assemblers and processors have. */
const FOREIGN_MNEMONICS: readonly [RegExp, string][] = [
  [/^(push|pop)$/, `Move $sp with addi, and use sw or lw. ${USE_PITT}`],
  [/^li\.[sd]$/, 'Put the number in .data with .float or .double, and load it with l.s or l.d.'],
  [/^c\.(gt|ge|ne)\.[sd]$/, 'Use c.le, c.lt or c.eq, and branch with bc1f.'],
  [/^(mov|mv)$/, 'Use move between registers, and li for a number.'],
  [/^(ret|return)$/, 'Return with jr $ra.'],
  [/^(call|bl)$/, 'Call a function with jal.'],
  [/^(jmp|jump|goto)$/, 'Jump with j.'],
  [/^(mul|mult|div|rem|mod)i$|^mod$/, 'mul, div and rem take a number too: rem $t0, $t1, 10'],
  [/^b(eq|ne|lt|le|gt|ge)i$/, 'Leave out the i: branches take a number too.'],
  [/^(inc|dec)$/, 'Use addi, or .include the file of macros that defines it.'],
];

/** `definition` is where a macro of that name is defined further down. */
export function unknownStatement(
  dialect: Dialect,
  { place, tokens }: TokenLine,
  macros: readonly string[],
  definition: Place | undefined,
): AssemblyProblem {
  const vocabulary = vocabularyOf(dialect);
  const [first, second] = tokens;
  const name = quote(first.text);
  const word = first.text.toLowerCase();
  if (second?.kind === ':') return vocabulary.badName(first, 'label');
  if (definition) {
    return {
      message: `The macro ${name} is used before it is defined, on ${lineName(definition, place)}.`,
      remedy: 'Move the definition, or its .include, above this line.',
    };
  }
  if (first.kind !== 'name') {
    const data = ['integer', 'real', 'string'].includes(first.kind);
    return {
      message: `A line of code cannot start with ${name}.`,
      remedy: data ? 'Data goes under .data.' : 'The instruction comes first: add $t0, $t1, $t2',
    };
  }
  const message = `There is no instruction or macro ${name}.`;
  if (vocabulary.directives.has(`.${word}`))
    return { message, remedy: `Write .${word}, with a dot.` };
  const colon = `If it is a label, put a colon after it: "${first.text}:"`;
  if (second?.kind === 'name' && !vocabulary.isLabel(second)) return { message, remedy: colon };
  const otherwise =
    tokens.length > 1 ? 'If it is a macro, .include the file that defines it.' : colon;
  const mnemonics = [...vocabulary.instructions.keys()];
  const operands = parseOperands(tokens);
  const fitting = mnemonics.filter(
    (each) => vocabulary.usageFor(each, operands)?.kind === 'instruction',
  );
  const lacksSpace = /^([a-z.]+)(\$\w+)$/i.exec(first.text);
  const remedy =
    FOREIGN_MNEMONICS.find(([pattern]) => pattern.test(word))?.[1] ??
    (lacksSpace ? `Put a space before ${lacksSpace[2]}.` : undefined) ??
    didYouMean(first.text, [...macros, ...fitting, ...mnemonics]);
  return { message, remedy: remedy ?? otherwise };
}

/** Why `tokens[at]` is no value for the directive `type`. */
export function dataMistake(type: string, tokens: readonly Token[], at: number): AssemblyProblem {
  const { kind, text } = tokens[at];
  const [first] = tokens;
  const { directives } = vocabularyOf(DIALECTS.mars);
  if (first.kind === 'name' && !directives.has(first.text.toLowerCase()) && at <= 1) {
    return {
      message: `${quote(first.text)} is not a directive, a macro or a value for ${type}.`,
      remedy: directives.has(`.${first.text}`)
        ? `Write .${first.text}, with a dot.`
        : `If it is a label, put a colon after it: "${first.text}:"`,
    };
  }
  const message = `${quote(text)} is not a value for ${type}.`;
  const real = type === '.float' || type === '.double';
  const remedies: [boolean, string][] = [
    [type.startsWith('.ascii'), 'Put the text in double quotes. For numbers, use .byte.'],
    [kind === 'string', 'Store text with .asciiz.'],
    [kind === ':', `value:count must stand alone, on a line that starts with ${type}.`],
    [kind === '-' && /^\./.test(tokens[at + 1]?.text), 'Put a 0 before the point: -0.5'],
    [
      kind === '+' || kind === '-',
      'MARS does no arithmetic in data, and allows no sign after a label.',
    ],
    [kind === 'name' && text[0] === '.', 'Give each directive a line of its own.'],
    [kind === 'name' && tokens[at + 1]?.kind === ':', 'Only a number can be repeated.'],
    [real && kind === 'real', 'It is too large. Use .double.'],
    [real, 'Write a decimal number, such as 1.5 or 2e-3.'],
    [kind === 'real', 'It takes whole numbers of 32 bits. Store others with .float or .double.'],
  ];
  const remedy = remedies.find(([applies]) => applies)?.[1];
  return {
    message,
    remedy: remedy ?? 'It takes numbers, and labels that are not also instructions.',
  };
}
