/** The sixteen operations on a register and a shifted operand, and moves of 16 bits. */
import {
  add,
  and,
  call,
  type Effect,
  either,
  eq,
  joinFields,
  jump,
  not,
  or,
  resume,
  set,
  shl,
  sub,
  temporary,
  xor,
} from '../../../../engine/index.ts';
import { type Fields, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { addWithFlags, carry, compare, test } from '../flags.ts';
import { exchange, NAMES, PC, r, read, TARGET, type Word } from '../registers.ts';
import { immediate, names, row, sinceV7 } from './row.ts';
import {
  byImmediate,
  byRegister,
  rotated,
  rotatedNumber,
  SHIFTS,
  type Shifted,
  shiftText,
} from './shifter.ts';

const [operand, carryIn, result] = ['operand', 'carry', 'result'].map((name) =>
  temporary('i32', name),
);

interface Operation {
  readonly value: Word;
  /** Sets `result` too. */
  readonly withFlags: Effect[];
}

type Operate = (n: Word, shifterCarry: Word) => Operation;

const logical =
  (compute: (n: Word) => Word): Operate =>
  (n, shifterCarry) => ({
    value: compute(n),
    withFlags: [set(result, compute(n)), ...test(result, shifterCarry)],
  });

const difference = (left: Word, right: Word): Operation => ({
  value: sub(left, right),
  withFlags: [set(result, sub(left, right)), ...compare(left, right)],
});

const sum = (left: Word, right: Word): Operation => ({
  value: add(left, right),
  withFlags: addWithFlags(result, left, right, 0),
});

const sumWithCarry = (left: Word, right: Word): Operation => ({
  value: add(add(left, right), carry),
  withFlags: [set(carryIn, carry), ...addWithFlags(result, left, right, carryIn)],
});

/** In the order of their opcodes. */
const OPERATIONS: readonly (readonly [string, Operate])[] = [
  ['and', logical((n) => and(n, operand))],
  ['eor', logical((n) => xor(n, operand))],
  ['sub', (n) => difference(n, operand)],
  ['rsb', (n) => difference(operand, n)],
  ['add', (n) => sum(n, operand)],
  ['adc', (n) => sumWithCarry(n, operand)],
  ['sbc', (n) => sumWithCarry(n, not(operand))],
  ['rsc', (n) => sumWithCarry(operand, not(n))],
  ['tst', logical((n) => and(n, operand))],
  ['teq', logical((n) => xor(n, operand))],
  ['cmp', (n) => difference(n, operand)],
  ['cmn', (n) => sum(n, operand)],
  ['orr', logical((n) => or(n, operand))],
  ['mov', logical(() => operand)],
  ['bic', logical((n) => and(n, not(operand)))],
  ['mvn', logical(() => not(operand))],
];

/** With `S`, a write to the pc returns from an exception. Only ARMv7 can reach Thumb code this way. */
function writePc({ S, version }: Numbers, value: Word): Effect[] {
  if (S) return [set(TARGET, and(value, ~3)), call('restoreStatus'), resume(TARGET)];
  return version < 7 ? [jump(and(value, ~3))] : [set(TARGET, value), ...exchange()];
}

/** `operandText` gives the operand, and its shift if it has one. */
function dataProcessing(
  selectors: Numbers,
  { Rn, Rd }: Fields,
  shifted: Shifted,
  operandText: (o: Numbers) => [string, string?],
): Meaning | undefined {
  const { op, S } = selectors;
  const [name, operate] = OPERATIONS[op];
  const onlyTests = op >> 2 === 2;
  if (onlyTests && !S) return undefined;
  const { value, withFlags } = operate(read(Rn), shifted.carry);
  const write = S ? [...withFlags, set(r(Rd), result)] : [set(r(Rd), value)];
  return {
    text(o) {
      const [second, shift] = operandText(o);
      if (onlyTests) return line(name, NAMES[o.Rn], second, shift);
      const suffix = S ? 's' : '';
      if (name === 'mov' && shift) {
        return line(shift.slice(0, 3) + suffix, NAMES[o.Rd], second, shift.slice(4));
      }
      return line(name + suffix, NAMES[o.Rd], name[0] !== 'm' && NAMES[o.Rn], second, shift);
    },
    effects: [
      set(operand, shifted.value),
      ...(onlyTests ? withFlags : [either(eq(Rd, PC), writePc(selectors, value), write)]),
    ],
  };
}

export const DATA_PROCESSING = [
  row('001 op:4 S Rn Rd #rotation:4 #byte:8', (selectors, operands) =>
    dataProcessing(selectors, operands, rotated(operands.byte, operands.rotation), (o) => [
      immediate(rotatedNumber(o.byte, o.rotation)),
    ]),
  ),

  row('000 op:4 S Rn Rd #amount:5 type:2 0 Rm', (selectors, operands) => {
    const shifted = byImmediate(selectors.type, read(operands.Rm), operands.amount);
    return dataProcessing(selectors, operands, shifted, (o) => [
      NAMES[o.Rm],
      shiftText(o.type, o.amount),
    ]);
  }),

  row('000 op:4 S Rn Rd Rs 0 type:2 1 Rm', (selectors, operands) => {
    const shifted = byRegister(selectors.type, read(operands.Rm), read(operands.Rs));
    return dataProcessing(selectors, operands, shifted, (o) => [
      NAMES[o.Rm],
      `${SHIFTS[o.type]} ${NAMES[o.Rs]}`,
    ]);
  }),

  row(
    '00110 top 00 #high:4 Rd #low:12',
    sinceV7(({ top }, { high, low, Rd }) => {
      const half = joinFields(high, low);
      return {
        text: (o) => line(top ? 'movt' : 'movw', names(o.Rd), immediate((o.high << 12) | o.low)),
        effects: [set(r(Rd), top ? or(and(r(Rd), 0xffff), shl(half, 16)) : half)],
      };
    }),
  ),
];
