/** Stand-ins for the headers and library functions that Keil has and SDCC lacks. */
import { familyOf } from './registers.ts';

/** A chip's header declares this name, with its family, where the registers are to go. */
export const REGISTERS_MARK = '__registers_';

const VECTORS = ['IE0', 'TF0', 'IE1', 'TF1', 'SIO', 'TF2'];
const MASKS = [
  ['IDL_', 'PD_', 'GF0_', 'GF1_', '', '', '', 'SMOD_'],
  ['T0_M0_', 'T0_M1_', 'T0_CT_', 'T0_GATE_', 'T1_M0_', 'T1_M1_', 'T1_CT_', 'T1_GATE_'],
];
const ATMEL_MACROS = [
  ...VECTORS.map((name, i) => `#define ${name}_VECTOR ${i}`),
  ...MASKS.flatMap((names) => names.map((name, bit) => name && `#define ${name} ${1 << bit}`)),
  '#define T0_MASK_ 0x0F',
  '#define T1_MASK_ 0xF0',
].join('\n');

const ABSOLUTE_ACCESS = Object.entries({ C: 'code', D: 'data', P: 'pdata', X: 'xdata' })
  .flatMap(([letter, memory]) => [
    `#define ${letter}BYTE ((volatile unsigned char __${memory} *)0)`,
    `#define ${letter}WORD ((volatile unsigned int __${memory} *)0)`,
  ])
  .join('\n');

/** These are used even where a project has its own copy, since Keil's compiler builds them in. */
export const BUILT_IN_HEADERS = new Map([
  ['intrins.h', '#define _testbit_(flag) ((flag) ? ((flag) = 0, 1) : 0)'],
  ['absacc.h', ABSOLUTE_ACCESS],
]);

/** The text that stands in for a header of this name, in lower case and without its folder. */
export function standInHeader(name: string, device = ''): string | undefined {
  const family = familyOf(name) ?? (name.startsWith('reg') ? familyOf(device) : undefined);
  const macros = /^(?:regx|at89x)/.test(name) ? ATMEL_MACROS : '';
  const text = family
    ? `extern char ${REGISTERS_MARK}${family};\n${macros}`
    : BUILT_IN_HEADERS.get(name);
  return text && `#pragma once\n${text}\n`;
}

function rotations(letter: string, type: string, bits: number): [string, string][] {
  return Object.entries({ l: ['<<', '>>'], r: ['>>', '<<'] }).map(([side, [out, back]]) => [
    `_${letter}ro${side}_`,
    `${type} _${letter}ro${side}_(${type} value, unsigned char count) {
      for (count &= ${bits - 1}; count; count--) value = value ${out} 1 | value ${back} ${bits - 1};
      return value;
    }`,
  ]);
}

const UART = `static __sfr __at(0x99) SBUF;
static __sbit __at(0x98) RI;
static __sbit __at(0x99) TI;`;

/** First fit. Each block starts with its size, whose lowest bit says that it is in use. */
const HEAP = `static unsigned __xdata *__xdata first, *__xdata end;
#define NEXT(block) ((block) + (*(block) >> 1))
void init_mempool(void __xdata *pool, unsigned size) {
  first = pool;
  *first = size & ~1;
  end = NEXT(first);
}
void __xdata *malloc(unsigned size) {
  unsigned __xdata *block = first;
  size = size + 3 & ~1;
  for (; block < end; block = NEXT(block)) {
    if (*block & 1) continue;
    while (NEXT(block) < end && !(*NEXT(block) & 1)) *block += *NEXT(block);
    if (*block < size) continue;
    if (*block > size) block[size >> 1] = *block - size;
    *block = size | 1;
    return block + 1;
  }
  return 0;
}
void free(void *memory) {
  if (memory) ((unsigned __xdata *)memory)[-1] &= ~1;
}
void __xdata *realloc(void *old, unsigned size) {
  char __xdata *fresh = malloc(size);
  unsigned had = old ? ((unsigned __xdata *)old)[-1] - 3 : 0;
  if (!fresh) return 0;
  for (size = had < size ? had : size; size--; ) fresh[size] = ((char __xdata *)old)[size];
  free(old);
  return fresh;
}`;

/** The source of each function, which is linked only if the program has none of its own. */
export const LIBRARY = new Map<string, string>([
  ...rotations('c', 'unsigned char', 8),
  ...rotations('i', 'unsigned int', 16),
  ...rotations('l', 'unsigned long', 32),
  // As in Keil, the program sets TI before the first character.
  [
    'putchar',
    `${UART}
    static void send(char c) { while (!TI) {} TI = 0; SBUF = c; }
    int putchar(int c) { if (c == '\\n') send('\\r'); send(c); return c; }`,
  ],
  ['_getkey', `${UART}\nchar _getkey(void) { while (!RI) {} RI = 0; return SBUF; }`],
  [
    'getchar',
    'char _getkey(void); int putchar(int);\nint getchar(void) { return putchar(_getkey()); }',
  ],
  ['cabs', 'char cabs(char value) { return value < 0 ? -value : value; }'],
  ['toint', "char toint(char digit) { return digit > '9' ? (digit & 7) + 9 : digit & 15; }"],
  ['init_mempool', HEAP],
]);

/** A prototype for a function that Keil's headers declare, and SDCC's of the same name do not. */
export function libraryPrototype(name: string): string | undefined {
  if (name === 'abs') return 'int abs(int);';
  if (name === 'labs') return 'long labs(long);';
  const head = LIBRARY.get(name)?.match(`(?:^|\\n)(.*\\b${name}\\(.*?\\)) \\{`)?.[1];
  return head && `${head};`;
}

/** SDCC has these only under their names for `float`, such as `sinf`. */
export const MATHS =
  /^(?:a?(?:sin|cos|tan)|(?:sin|cos|tan)h|atan2|sqrt|exp|log|log10|pow|fabs|ceil|floor|fmod|modf)$/;
