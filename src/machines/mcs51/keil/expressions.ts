/** Expressions that SDCC would compile, but to something other than what Keil makes of them. */
import { USE_KEIL } from './keywords.ts';
import { operandAt } from './operands.ts';
import type { TokenRange } from './tokens.ts';
import type { Translation } from './translation.ts';

const ARITHMETIC = /^(?:[-+*/%&|^]|<<|>>)$/;
const CONVERSION = /%([-+ #0]*[\d*]*(?:\.[\d*]+)?)([bBlL]?)([a-zA-Z%])/g;

export function translateExpressions(translation: Translation): void {
  const { unit, edits } = translation;
  const { tokens } = unit;
  for (const [at, { text }] of tokens.list.entries()) {
    if (text === '~') translateComplement(translation, at);
    // Keil drops the byte 0xFD from a string, so programs follow it with the same as an escape.
    else if (text.startsWith('"') && text.includes('\xfd'))
      edits.replace(at, text.replace(/\xfd\\xfd/gi, '\xfd'));
  }
  for (const at of unit.uses.get('sizeof') ?? []) translateSizeof(translation, at);
  for (const [name, formatAt] of Object.entries({ printf: 0, sprintf: 1 })) {
    for (const at of unit.uses.get(name) ?? []) {
      if (tokens.text(at + 1) === '(')
        translateFormat(translation, tokens.items(at + 1).slice(formatAt));
    }
  }
}

/** Keil lets a file take the size of an array that it knows only as `extern char table[]`. */
function translateSizeof(translation: Translation, at: number): void {
  const { unit, edits } = translation;
  const { tokens } = unit;
  const array = tokens.text(at + 3) === ')' ? unit.lookUp(at + 2) : undefined;
  if (array?.scope !== 'file' || array.initialiser) return;
  if (tokens.join([array.at + 1, array.at + 3]) !== '[ ]') return;
  translation.warn(at, `The size of ${array.name} is not known in this file, so it counts as 0.`);
  edits.replace([at, at + 4], '0');
}

/** `_nop_()` is an expression in Keil, and STC's headers chain it with commas. */
export function translateNops({ unit, edits }: Translation): void {
  const { tokens } = unit;
  const isNop = (at: number): boolean => tokens.join([at, at + 3]) === '_nop_ ( )';
  for (const at of unit.uses.get('_nop_') ?? []) {
    if (!isNop(at) || (tokens.text(at - 1) === ',' && isNop(at - 4))) continue;
    let count = 1;
    while (tokens.text(at + count * 4 - 1) === ',' && isNop(at + count * 4)) count++;
    edits.replace([at, at + count * 4 - 1], `__asm__("${'nop\\n'.repeat(count)}")`);
  }
}

/**
 * SDCC widens the operand of `~` to an int first, as the standard says. So `~` of a bit is always
 * true, and `~` of a byte equals no byte. Keil keeps both at their own size.
 */
function translateComplement(translation: Translation, at: number): void {
  const { unit, edits } = translation;
  const { tokens } = unit;
  const { type, end } = operandAt(translation, at + 1);
  if (type?.kind === 'bit') edits.replace(at, '!');
  if (type?.kind !== 'byte') return;
  let [before, after] = [at - 1, end];
  while (tokens.text(before) === '(' && tokens.text(after) === ')')
    [before, after] = [before - 1, after + 1];
  const sides = [tokens.text(before), tokens.text(after)];
  const isTested =
    sides.some((text) => /^[=!]=$/.test(text)) ||
    /^(?:!|if|while|switch)$/.test(sides[0]) ||
    ((sides.some((text) => /^(?:&&|\|\|)$/.test(text)) || sides[1] === '?') &&
      !sides.some((text) => ARITHMETIC.test(text)));
  if (!isTested) return;
  // SDCC 4.2 may lose a cast here.
  edits.replace(at, '(0xFF ^');
  edits.insert(end, ')');
}

/** Keil passes a byte as one, for `%bd`. SDCC does that only after a cast, and widens the rest. */
function translateFormat(translation: Translation, [format, ...values]: TokenRange[]): void {
  const { unit, edits } = translation;
  if (!format || format[1] !== format[0] + 1 || !unit.tokens.text(format[0]).startsWith('"'))
    return;
  let next = 0;
  const text = edits.copy(format).replace(CONVERSION, (whole, options, size, letter) => {
    next += options.split('*').length - 1;
    const value = letter === '%' ? undefined : values[next++];
    if (/[feg]/i.test(letter) && value) {
      const message = `SDCC's library prints <NO FLOAT> for ${whole}.`;
      translation.warn(format[0], message, `Print whole numbers instead. Or: ${USE_KEIL}`);
    }
    if (!value || !(/b/i.test(size) || letter === 'c'))
      return `%${options}${size.toLowerCase()}${letter}`;
    edits.insert(value[0], `(int)(${/[di]/.test(letter) ? 'signed' : 'unsigned'} char)(`);
    edits.insert(value[1], ')');
    return `%${options}${letter}`;
  });
  edits.replace(format[0], text);
}
