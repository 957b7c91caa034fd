/** The MIPS tools that courses use, as data. dialect-traits.ts says what each field means. */
import type { DialectSyntax, Runtime } from './dialect-traits.ts';

export type DialectName =
  'mars' | 'pitt' | 'pitt-2020' | 'pitt-2019' | 'pitt-2018' | 'spim' | 'mipsy' | 'saturn';

export interface Dialect extends DialectSyntax, Runtime {
  readonly name: DialectName;
  readonly tool: 'MARS' | 'SPIM' | 'mipsy' | 'Saturn';
  /** The build that a student needs for such a program. */
  readonly build: string;
}

const numbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

const MARS: Dialect = {
  name: 'mars',
  tool: 'MARS',
  build: 'MARS 4.5',
  fork: false,
  marsQuirks: true,
  localLabels: false,
  mnemonicLabels: false,
  sharedLabels: false,
  assignments: 'nowhere',
  operandMacros: false,
  octalNumbers: true,
  binaryNumbers: false,
  upperCaseRegisters: false,
  registerAliases: {},
  strings: { escapes: `ntrbf0\\'"`, otherEscapes: 'dropped', octalEscapes: false, utf8: false },
  repeatsInLists: false,
  directives: {},
  forms: [],
  twoOperandLogic: true,
  refusesConstantLoads: false,
  warnsOfUnsignedData: true,
  heapAlignment: 4,
  writableText: false,
  console: 'mars',
  resultsInV0: false,
  breakPauses: false,
  ignoresExceptions: false,
  devices: 'mars',
  gameClock: 2_000_000,
};

const PITT_2018: Dialect = {
  ...MARS,
  name: 'pitt-2018',
  build: 'the Pitt fork of MARS, as built from January 2018 to August 2019',
  fork: true,
  binaryNumbers: true,
  forms: ['stack'],
};

const PITT_2019: Dialect = {
  ...PITT_2018,
  name: 'pitt-2019',
  build: 'the Pitt fork of MARS, as built from September 2019 to July 2020',
  resultsInV0: true,
};

const PITT_2020: Dialect = {
  ...PITT_2019,
  name: 'pitt-2020',
  build: 'the Pitt fork of MARS, as built from August 2020 to May 2023 (such as 2211_0822)',
  localLabels: true,
  directives: { '.global': '.globl' },
};

const PITT: Dialect = {
  ...PITT_2020,
  name: 'pitt',
  build: 'the Pitt fork of MARS, as built since 2024 (such as 2254_0111)',
  twoOperandLogic: false,
  breakPauses: true,
  refusesConstantLoads: true,
  warnsOfUnsignedData: false,
};

const COMPILER_NOTES =
  'aent asm0 bgnb end endb endr ent err file fmask frame livereg loc mask noalias option set verstamp vreg';

const SPIM: Dialect = {
  ...MARS,
  name: 'spim',
  tool: 'SPIM',
  build: 'SPIM or QtSpim',
  marsQuirks: false,
  assignments: 'below',
  octalNumbers: false,
  registerAliases: { s8: 'fp', kt0: 'k0', kt1: 'k1' },
  strings: { escapes: 'nt"', otherEscapes: 'kept', octalEscapes: true, utf8: true },
  dataInText: /^\.(word|align)$/,
  directives: {
    ...Object.fromEntries(COMPILER_NOTES.split(' ').map((name) => [`.${name}`, 'ignored'])),
    '.rdata': '.data',
    '.sdata': '.data',
    '.comm': '.extern',
    '.lcomm': '.extern',
  },
  lacks: /^(subiu? |addiu? rd, rs, number|\.(eqv|macro|end_macro|include)\b)/,
  forms: ['plainComparisons', 'numberOperands', 'spim'],
  mainCall: {
    textOffset: 0x24,
    returnAddress: 0x0040_0018,
    returnsStatus: false,
    unixArguments: true,
    setsFramePointer: false,
  },
  memory: { stackPointer: 0x7fff_effc, heapBase: 0x1002_0000 },
  writableText: true,
  systemCalls: numbers(1, 17),
  console: 'spim',
  ignoresExceptions: true,
  devices: 'text',
};

const MIPSY: Dialect = {
  ...MARS,
  name: 'mipsy',
  tool: 'mipsy',
  build: 'mipsy',
  marsQuirks: false,
  mnemonicLabels: true,
  sharedLabels: true,
  assignments: 'anywhere',
  binaryNumbers: true,
  upperCaseRegisters: true,
  repeatsInLists: true,
  strings: { escapes: `ntr0\\'"`, otherEscapes: 'kept', octalEscapes: false, utf8: true },
  dataInText: /^/,
  lacks:
    /^(\w\S*(\.[sdw]\b|c[01])|(subiu?|[ls]d|u[ls][hw]u?|mul(u|ou?)|mov[ft]|ll|sc|eret)\b|\.(eqv|macro|end_macro|include|extern|set)\b)/,
  forms: ['stack', 'plainComparisons', 'checkedDivision', 'numberOperands', 'mipsy'],
  mainCall: {
    textOffset: 0,
    returnAddress: 0x8000_000c,
    returnsStatus: true,
    unixArguments: false,
    setsFramePointer: true,
  },
  memory: { stackPointer: 0x7fff_fffc, heapBase: 0x1004_0000 },
  heapAlignment: 1,
  writableText: true,
  systemCalls: [1, 4, 5, ...numbers(8, 12), 17],
  console: 'mipsy',
  devices: 'text',
};

const SATURN: Dialect = {
  ...MARS,
  name: 'saturn',
  tool: 'Saturn',
  build: 'Saturn',
  marsQuirks: false,
  operandMacros: true,
  octalNumbers: false,
  binaryNumbers: true,
  strings: { escapes: `ntr0\\'"`, otherEscapes: 'dropped', octalEscapes: false, utf8: true },
  dataInText: /^/,
  directives: { '.global': '.globl', '.entry': '.entry' },
  lacks: /^(remu?|break|teq|[ls]d|movn|movz|clz|ro[lr]|lwl)\b/,
  forms: ['plainComparisons', 'checkedDivision', 'numberOperands', 'saturn'],
  memory: { stackPointer: 0x7fff_fffc, heapBase: 0x1004_0000 },
  heapAlignment: 1,
  writableText: true,
  systemCalls: [1, 4, 5, ...numbers(8, 17), ...numbers(30, 36), ...numbers(40, 42)],
  console: 'saturn',
  devices: 'saturn',
  gameClock: 20_000_000,
};

/** Stock MARS, the fork from its newest build to its oldest, and then the other tools. */
export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  mars: MARS,
  pitt: PITT,
  'pitt-2020': PITT_2020,
  'pitt-2019': PITT_2019,
  'pitt-2018': PITT_2018,
  spim: SPIM,
  mipsy: MIPSY,
  saturn: SATURN,
};
