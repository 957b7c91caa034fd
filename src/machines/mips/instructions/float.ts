import {
  add,
  and,
  apply,
  canonicalNaN,
  choose,
  constant,
  type Effect,
  type Expression,
  eq,
  lowWord,
  type Operand,
  or,
  type Register,
  set,
  shl,
  shrU,
  store,
  type Type,
  when,
  zeroExtend,
} from '../../../engine/index.ts';
import type { FieldName } from './fields.ts';
import { cop1, flagForms, form, type MipsForm, ON_TRUE, opcode } from './form.ts';
import { effectiveAddress, field, load, raise, register, rt, testedFlag } from './semantics.ts';

interface Precision {
  readonly suffix: 's' | 'd';
  readonly name: string;
  readonly format: number;
  readonly type: 'f32' | 'f64';
  /** The integer of the same width, for moves that keep every bit. */
  readonly bits: 'i32' | 'i64';
}

const SINGLE: Precision = { suffix: 's', name: 'floats', format: 0x10, type: 'f32', bits: 'i32' };
const DOUBLE: Precision = { suffix: 'd', name: 'doubles', format: 0x11, type: 'f64', bits: 'i64' };
const WORD_FORMAT = 0x14;

function fpr<T extends Type>(type: T, index: FieldName): Register<T> {
  return register(type, 'float', index);
}

/**
 * A double lies in an even register and the one after it. The detail says which must be even: 0 for
 * the second operand alone, or else so many from the first on.
 */
function even(precision: Precision, ...names: FieldName[]): Effect[] {
  if (precision === SINGLE) return [];
  const detail = names.length === 1 && names[0] === 'fs' ? 0 : names.length;
  return [
    when(
      and(
        names.map(field).reduce((all, each) => or(all, each)),
        1,
      ),
      raise('oddRegister', detail),
    ),
  ];
}

/** The forms that come in both precisions. */
function formsFor(precision: Precision): MipsForm[] {
  const { suffix, name, format, type, bits } = precision;
  const [fd, fs, ft] = [fpr(type, 'fd'), fpr(type, 'fs'), fpr(type, 'ft')];
  const code = (funct: number): number => cop1(format, funct);
  const of = (operator: string, ...operands: Expression[]): Expression<'f32' | 'f64'> =>
    apply(type, `${type}.${operator}`, ...operands);
  const test = (relation: string, right: Expression): Expression<'i32'> =>
    apply('i32', `${type}.${relation}`, fs, right);
  const toInteger = (value: Expression): Expression<'i32'> =>
    apply('i32', `i32.trunc_sat_${type}_s`, value);
  const pair = even(precision, 'fd', 'fs');
  const copy = set(fpr(bits, 'fd'), fpr(bits, 'fs'));

  const arithmetic = (mnemonic: string, funct: number, sign: string): MipsForm =>
    form(
      `${mnemonic}.${suffix} fd, fs, ft`,
      code(funct),
      `fd = fs ${sign} ft, as ${name}.`,
      ...even(precision, 'fd', 'fs', 'ft'),
      set(fd, canonicalNaN(of(mnemonic, fs, ft))),
    );
  const unary = (mnemonic: string, funct: number, help: string, effect: Effect): MipsForm =>
    form(`${mnemonic}.${suffix} fd, fs`, code(funct), `${help}, as ${name}.`, ...pair, effect);
  // NaN and values out of range at either end all give the highest integer.
  const rounding = (mnemonic: string, funct: number, operator: string, way: string): MipsForm =>
    form(
      `${mnemonic}.w.${suffix} fd, fs`,
      code(funct),
      `fd = fs as an integer, rounded ${way}.`,
      ...even(precision, 'fs'),
      set(
        fpr('i32', 'fd'),
        choose(test('ge', constant(type, -(2 ** 31))), toInteger(of(operator, fs)), 0x7fffffff),
      ),
    );
  const comparison = (relation: string, funct: number, sign: string): MipsForm[] =>
    flagForms(
      `c.${relation}.${suffix} [flag, ]fs, ft`,
      code(funct),
      `Sets FLAG if fs ${sign} ft, as ${name}, or else clears it.`,
      ...even(precision, 'fs', 'ft'),
      set(register('i32', 'flag', 'flag'), test(relation, ft)),
    );
  const moveIf = (condition: Operand): Effect[] => [...pair, when(condition, copy)];

  // biome-ignore format: a table reads best with a row to a line or two
  return [
    arithmetic('add', 0x00, '+'),
    arithmetic('sub', 0x01, '-'),
    arithmetic('mul', 0x02, '*'),
    arithmetic('div', 0x03, '/'),
    unary('sqrt', 0x04, 'fd = the square root of fs', set(fd, canonicalNaN(of('sqrt', fs)))),
    unary('abs', 0x05, 'fd = fs without its sign', set(fd, of('abs', fs))),
    unary('mov', 0x06, 'fd = fs', copy),
    unary('neg', 0x07, 'fd = -fs', set(fd, of('neg', fs))),
    rounding('round', 0x0c, 'nearest', 'to the nearest, with ties to the even one'),
    rounding('trunc', 0x0d, 'trunc', 'towards zero'),
    rounding('ceil', 0x0e, 'ceil', 'up'),
    rounding('floor', 0x0f, 'floor', 'down'),
    form(`cvt.w.${suffix} fd, fs`, code(0x24), 'fd = fs as an integer, without its fraction.',
      ...even(precision, 'fs'), set(fpr('i32', 'fd'), toInteger(fs))),
    form(`cvt.${suffix}.w fd, fs`, cop1(WORD_FORMAT, precision === SINGLE ? 0x20 : 0x21),
      `Converts the integer in fs to a ${name.slice(0, -1)} in fd.`,
      ...even(precision, 'fd'), set(fd, of('convert_i32_s', fpr('i32', 'fs')))),
    ...comparison('eq', 0x32, '='),
    ...comparison('lt', 0x3c, '<'),
    ...comparison('le', 0x3e, '<='),
    ...flagForms(`movf.${suffix} fd, fs[, cc]`, code(0x11), `fd = fs, as ${name}, if FLAG is clear.`,
      ...moveIf(eq(testedFlag, 0))),
    ...flagForms(`movt.${suffix} fd, fs[, cc]`, code(0x11) | ON_TRUE,
      `fd = fs, as ${name}, if FLAG is set.`, ...moveIf(testedFlag)),
    form(`movz.${suffix} fd, fs, rt`, code(0x12), `fd = fs, as ${name}, if rt is 0.`,
      ...moveIf(eq(rt, 0))),
    form(`movn.${suffix} fd, fs, rt`, code(0x13), `fd = fs, as ${name}, unless rt is 0.`,
      ...moveIf(rt)),
  ];
}

const highAddress = add(effectiveAddress, 4);
const loadedDouble = or(
  zeroExtend(load(4, effectiveAddress)),
  shl(zeroExtend(load(4, highAddress)), 32),
);
const highWord = lowWord(shrU(fpr('i64', 'ft'), 32));

function doubleAccess(unaligned: 'unalignedDoubleLoad' | 'unalignedDoubleStore'): Effect[] {
  return [
    ...even(DOUBLE, 'ft'),
    when(and(effectiveAddress, 7), raise(unaligned, effectiveAddress)),
  ];
}

// biome-ignore format: a table reads best with a row to a line or two
export const FLOAT_FORMS: readonly MipsForm[] = [
  ...formsFor(SINGLE),
  ...formsFor(DOUBLE),
  form('cvt.d.s fd, fs', cop1(SINGLE.format, 0x21), 'Converts the float in fs to a double in fd.',
    ...even(DOUBLE, 'fd'),
    set(fpr('f64', 'fd'), canonicalNaN(apply('f64', 'f64.promote_f32', fpr('f32', 'fs'))))),
  form('cvt.s.d fd, fs', cop1(DOUBLE.format, 0x20), 'Converts the double in fs to a float in fd.',
    ...even(DOUBLE, 'fs'),
    set(fpr('f32', 'fd'), canonicalNaN(apply('f32', 'f32.demote_f64', fpr('f64', 'fs'))))),
  form('mfc1 rt, fs', cop1(0x00), 'Copies the bits of fs to rt, converting nothing.',
    set(rt, fpr('i32', 'fs'))),
  form('mtc1 rt, fs', cop1(0x04), 'Copies the bits of rt to fs, converting nothing.',
    set(fpr('i32', 'fs'), rt)),
  form('lwc1 ft, offset(base)', opcode(0x31), 'Loads a float from a multiple of 4.',
    set(fpr('i32', 'ft'), load(4, effectiveAddress))),
  form('swc1 ft, offset(base)', opcode(0x39), 'Stores a float at a multiple of 4.',
    store(4, effectiveAddress, fpr('i32', 'ft'))),
  form('ldc1 ft, offset(base)', opcode(0x35), 'Loads a double from a multiple of 8.',
    ...doubleAccess('unalignedDoubleLoad'), set(fpr('i64', 'ft'), loadedDouble)),
  form('sdc1 ft, offset(base)', opcode(0x3d), 'Stores a double at a multiple of 8.',
    ...doubleAccess('unalignedDoubleStore'),
    store(4, effectiveAddress, fpr('i32', 'ft')), store(4, highAddress, highWord)),
];
