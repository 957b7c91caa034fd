/** The instruction forms that dialects add to MARS 4.5's, by the names in their `forms`. */
import type { Dialect } from '../dialect.ts';
import type { FormSet } from '../dialect-traits.ts';
import { AT, RA } from '../registers.ts';
import { loadWide, ZERO } from './expansion.ts';
import {
  ARITHMETIC,
  BRANCH_AND_LINK,
  divide,
  type ExpandAs,
  each,
  type Forms,
  form,
  IMMEDIATE,
  inPlace,
  numberAt,
  pop,
  push,
  synonym,
} from './form-builders.ts';
import { mipsyForms } from './mipsy-forms.ts';
import { loading, type PseudoForm, plain } from './pseudo-forms.ts';

export function dialectForms({ forms }: Dialect, as: ExpandAs): Required<Forms> {
  const sets = forms.map((name) => FORM_SETS[name](as));
  return {
    overrides: sets.flatMap(({ overrides = [] }) => overrides),
    additions: sets.flatMap(({ additions = [] }) => additions),
  };
}

/** MARS sets `$ra` before it reads the register, so a call through `$ra` goes by way of `$at`. */
function callRegister(name: string): PseudoForm {
  return plain(`${name} rs`, 'Calls the address in rs, and puts the way back in $ra.', (rs) =>
    rs === RA
      ? [
          ['addu', AT, ZERO, RA],
          ['jalr', AT],
        ]
      : [['jalr', rs]],
  );
}

function loadReal(name: 'li.s' | 'li.d'): PseudoForm {
  return form(
    `${name} ${name === 'li.s' ? 'fd' : 'fpair'}, real`,
    'Sets the register to the number.',
    ([fd, { value }]) => {
      const words = new Int32Array(
        (name === 'li.s' ? Float32Array : Float64Array).of(value).buffer,
      );
      return [...words].flatMap((word, i) => [
        ...loadWide(AT, word),
        ['mtc1', AT, fd.value + i] as const,
      ]);
    },
  );
}

// biome-ignore format: a table reads best with a row to a line or two
const FORM_SETS: Record<FormSet, (as: ExpandAs) => Forms> = {
  stack: () => ({ additions: [
    plain('push rt', 'Saves rt on the stack.', push),
    plain('pop rt', 'Takes rt from the stack.', pop),
  ] }),

  // MARS's own expansions of these go wrong at the ends of the range.
  plainComparisons: (as) => ({
    overrides: each('bgt ble', (name) => numberAt(as, `${name} rs, number, label`, 1)),
  }),

  checkedDivision: () => ({ overrides: each('div divu', (name) => [
    plain(`${name} rs, rt`, 'LO = rs / rt and HI = the remainder. Stops the program if rt is 0.',
      (rs, rt, _, context) => divide(name, rs, rt, context)),
  ]) }),

  numberOperands: (as) => ({ additions: [
    ...each('and or xor nor slt sltu', (name) => numberAt(as, `${name} rd, rs, number`, 2)),
    ...each('slti sltiu', (name) => numberAt(as, `${name} rd, rs, number`, 2, name.replace('i', ''))),
  ] }),

  spim: (as) => ({ overrides: [callRegister('jalr')], additions: [
    ...each(ARITHMETIC, (name) => inPlace(as, name, 'number')),
    ...each(IMMEDIATE, (name) => inPlace(as, name, 'imm')),
    ...each('sll srl sra', (name) => [
      synonym(as, `${name} rd, rt, rs`, `${name}v`),
      synonym(as, `${name}v rd, rt, shamt`, name),
      inPlace(as, `${name}v`, 'shamt'),
    ]),
    synonym(as, 'j rs', 'jr'),
    callRegister('jal'),
    synonym(as, 'jal rd, rs', 'jalr'),
    synonym(as, 'jr target', 'j'),
    synonym(as, 'jalr target', 'jal'),
    ...each('mtc1 mfc1', (name) => plain(`${name} rt, rs`, `The same as ${name}, with $5 for $f5.`, (rt, fs) => [[name, rt, fs]])),
    ...each('sync ssnop', (name) => form(name, 'Does nothing.', () => [['nop']])),
    loadReal('li.s'),
    loadReal('li.d'),
    BRANCH_AND_LINK,
  ] }),

  mipsy: mipsyForms,

  saturn: () => ({
    overrides: each('andi ori xori', (name) => plain(`${name} rd, rs, imm`,
      'Works on the low 16 bits of the number, even of a negative one.', (rd, rs, imm) => [[name, rd, rs, imm & 0xffff]])),
    additions: each('mult multu', (name) => loading(`${name} rd, rs, value`, 'HI:LO = rs * value, and rd = LO.',
      (rd, rs, rt) => [[name, rs, rt], ['mflo', rd]])),
  }),
};
