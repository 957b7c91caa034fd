/**
 * The MCS-51 instruction set: the one source of syntax, encoding, timing, help and meaning.
 *
 * An effect is JavaScript in which `$1` to `$3` are the operands, and `A`, `B`, `CY`, `AC`, `OV`,
 * `DPTR` and `PC` are what the data book says. `PC` already points past the instruction. Writing
 * `STACK` pushes and reading it pops. A write keeps only as many bits as fit.
 */

/** Each kind of operand, with the bytes that it adds to an instruction. */
const OPERAND_BYTES = {
  A: 0,
  AB: 0,
  C: 0,
  DPTR: 0,
  Rn: 0,
  '@Ri': 0,
  '@DPTR': 0,
  /** Written `@Ri` too, but it points into external RAM. */
  '@Rx': 0,
  '@A+DPTR': 0,
  '@A+PC': 0,
  direct: 1,
  bit: 1,
  '/bit': 1,
  '#data': 1,
  '#data16': 2,
  rel: 1,
  addr11: 1,
  addr16: 2,
} as const;

export type Mcs51OperandKind = keyof typeof OPERAND_BYTES;

export interface Mcs51Operand {
  readonly kind: Mcs51OperandKind;
  /** Where its bytes begin within the instruction. */
  readonly offset: number;
}

/** How an instruction changes the PC. A `branch` is conditional. */
export type Mcs51Transfer =
  'branch' | 'jump' | 'indirect-jump' | 'call' | 'return' | 'interrupt-return';

/** One mnemonic with one list of operands. */
export interface Mcs51Instruction {
  readonly mnemonic: string;
  readonly operands: readonly Mcs51Operand[];
  /** Several where the opcode holds a register number or the top of an address. */
  readonly opcodes: readonly number[];
  readonly length: number;
  readonly cycles: number;
  readonly help: string;
  readonly effect: string;
  /** Undefined if it always goes on to the next instruction. */
  readonly transfer?: Mcs51Transfer;
}

/** Operands to their first opcode and their machine cycles. */
type Forms = Readonly<Record<string, readonly [opcode: number, cycles: number]>>;
type Row = readonly [
  mnemonic: string,
  help: string,
  effect: string,
  forms: Forms,
  transfer?: Mcs51Transfer,
];

function intoA(row: number): Forms {
  return {
    'A,#data': [row + 4, 1],
    'A,direct': [row + 5, 1],
    'A,@Ri': [row + 6, 1],
    'A,Rn': [row + 8, 1],
  };
}

function logical(row: number): Forms {
  return { ...intoA(row), 'direct,A': [row + 2, 1], 'direct,#data': [row + 3, 2] };
}

function inPlace(row: number): Forms {
  return { A: [row + 4, 1], direct: [row + 5, 1], '@Ri': [row + 6, 1], Rn: [row + 8, 1] };
}

/** Bit n of `carries` is the carry or borrow into bit n. */
function arithmetic(expression: string): string {
  return `const a = $1, b = $2, result = ${expression}, carries = a ^ b ^ result;
    CY = carries >> 8; AC = carries >> 4; OV = (carries >> 8) ^ (carries >> 7); $1 = result;`;
}

const CALL = 'STACK = PC; STACK = PC >> 8; PC = $1;';
const RETURN = 'const high = STACK; PC = high << 8 | STACK;';

// biome-ignore format: a table reads best in rows
const TABLE: readonly Row[] = [
  ['ADD', 'Add to A.', arithmetic('a + b'), intoA(0x20)],
  ['ADDC', 'Add to A, with the carry.', arithmetic('a + b + CY'), intoA(0x30)],
  ['SUBB', 'Subtract from A, with the carry as a borrow.', arithmetic('a - b - CY'), intoA(0x90)],
  ['INC', 'Add 1. No flag changes.', '$1 = $1 + 1;', { ...inPlace(0x00), DPTR: [0xa3, 2] }],
  ['DEC', 'Subtract 1. No flag changes.', '$1 = $1 - 1;', inPlace(0x10)],
  ['MUL', 'Multiply A by B. The low byte goes to A and the high byte to B.',
    'const product = A * B; A = product; B = product >> 8; CY = 0; OV = product > 255;',
    { AB: [0xa4, 4] }],
  ['DIV', 'Divide A by B. The quotient goes to A and the remainder to B. OV means B was 0.',
    'const a = A, b = B; CY = 0; OV = b === 0; if (b !== 0) { A = a / b | 0; B = a % b; }',
    { AB: [0x84, 4] }],
  ['DA', 'Correct A after adding two packed decimal numbers.',
    `let a = A;
    if (AC || (a & 15) > 9) a += 6;
    if (CY || a > 0x9f) { a += 0x60; CY = 1; }
    A = a;`,
    { A: [0xd4, 1] }],

  ['ORL', 'Bitwise OR.', '$1 = $1 | $2;',
    { ...logical(0x40), 'C,bit': [0x72, 2], 'C,/bit': [0xa0, 2] }],
  ['ANL', 'Bitwise AND.', '$1 = $1 & $2;',
    { ...logical(0x50), 'C,bit': [0x82, 2], 'C,/bit': [0xb0, 2] }],
  ['XRL', 'Bitwise exclusive OR.', '$1 = $1 ^ $2;', logical(0x60)],
  ['CLR', 'Set to 0.', '$1 = 0;', { A: [0xe4, 1], bit: [0xc2, 1], C: [0xc3, 1] }],
  ['SETB', 'Set a bit to 1.', '$1 = 1;', { bit: [0xd2, 1], C: [0xd3, 1] }],
  ['CPL', 'Invert.', '$1 = ~$1;', { A: [0xf4, 1], bit: [0xb2, 1], C: [0xb3, 1] }],
  ['RR', 'Rotate A right.', 'A = A >> 1 | A << 7;', { A: [0x03, 1] }],
  ['RL', 'Rotate A left.', 'A = A << 1 | A >> 7;', { A: [0x23, 1] }],
  ['RRC', 'Rotate A right through the carry.', 'const a = A; A = a >> 1 | CY << 7; CY = a;',
    { A: [0x13, 1] }],
  ['RLC', 'Rotate A left through the carry.', 'const a = A; A = a << 1 | CY; CY = a >> 7;',
    { A: [0x33, 1] }],
  ['SWAP', 'Exchange the two halves of A.', 'A = A << 4 | A >> 4;', { A: [0xc4, 1] }],

  ['MOV', 'Copy the second operand to the first.', '$1 = $2;', {
    'A,#data': [0x74, 1], 'A,direct': [0xe5, 1], 'A,@Ri': [0xe6, 1], 'A,Rn': [0xe8, 1],
    'Rn,#data': [0x78, 1], 'Rn,direct': [0xa8, 2], 'Rn,A': [0xf8, 1],
    '@Ri,#data': [0x76, 1], '@Ri,direct': [0xa6, 2], '@Ri,A': [0xf6, 1],
    'direct,#data': [0x75, 2], 'direct,direct': [0x85, 2], 'direct,@Ri': [0x86, 2],
    'direct,Rn': [0x88, 2], 'direct,A': [0xf5, 1],
    'DPTR,#data16': [0x90, 2], 'bit,C': [0x92, 2], 'C,bit': [0xa2, 1],
  }],
  ['MOVC', 'Read a byte of program memory.', 'A = code[$2];',
    { 'A,@A+PC': [0x83, 2], 'A,@A+DPTR': [0x93, 2] }],
  ['MOVX', 'Read or write external RAM. With R0 or R1, P2 gives the high byte of the address.',
    '$1 = $2;',
    { 'A,@DPTR': [0xe0, 2], 'A,@Rx': [0xe2, 2], '@DPTR,A': [0xf0, 2], '@Rx,A': [0xf2, 2] }],
  ['PUSH', 'Add 1 to SP, and store a byte there.', 'STACK = $1;', { direct: [0xc0, 2] }],
  ['POP', 'Load the byte at SP, and subtract 1 from SP.', '$1 = STACK;', { direct: [0xd0, 2] }],
  ['XCH', 'Exchange a byte with A.', 'const other = $2; $2 = A; A = other;',
    { 'A,direct': [0xc5, 1], 'A,@Ri': [0xc6, 1], 'A,Rn': [0xc8, 1] }],
  ['XCHD', 'Exchange the low four bits of a byte with those of A.',
    'const change = (A ^ $2) & 15; $2 = $2 ^ change; A = A ^ change;', { 'A,@Ri': [0xd6, 1] }],

  ['NOP', 'Do nothing.', '', { '': [0x00, 1] }],
  ['SJMP', 'Jump up to 128 bytes.', 'PC = $1;', { rel: [0x80, 2] }, 'jump'],
  ['AJMP', 'Jump within this 2 KB block.', 'PC = $1;', { addr11: [0x01, 2] }, 'jump'],
  ['LJMP', 'Jump anywhere.', 'PC = $1;', { addr16: [0x02, 2] }, 'jump'],
  ['JMP', 'Jump to DPTR plus A.', 'PC = $1;', { '@A+DPTR': [0x73, 2] }, 'indirect-jump'],
  ['ACALL', 'Call a subroutine within this 2 KB block.', CALL, { addr11: [0x11, 2] }, 'call'],
  ['LCALL', 'Call a subroutine.', CALL, { addr16: [0x12, 2] }, 'call'],
  ['RET', 'Return from a subroutine.', RETURN, { '': [0x22, 2] }, 'return'],
  ['RETI', 'Return from an interrupt, and allow others of its priority.',
    `${RETURN} host.endInterrupt();`, { '': [0x32, 2] }, 'interrupt-return'],
  ['JBC', 'Jump if a bit is 1, and clear it.', 'if ($1) { $1 = 0; PC = $2; }',
    { 'bit,rel': [0x10, 2] }, 'branch'],
  ['JB', 'Jump if a bit is 1.', 'if ($1) PC = $2;', { 'bit,rel': [0x20, 2] }, 'branch'],
  ['JNB', 'Jump if a bit is 0.', 'if (!$1) PC = $2;', { 'bit,rel': [0x30, 2] }, 'branch'],
  ['JC', 'Jump if the carry is 1.', 'if (CY) PC = $1;', { rel: [0x40, 2] }, 'branch'],
  ['JNC', 'Jump if the carry is 0.', 'if (!CY) PC = $1;', { rel: [0x50, 2] }, 'branch'],
  ['JZ', 'Jump if A is 0.', 'if (A === 0) PC = $1;', { rel: [0x60, 2] }, 'branch'],
  ['JNZ', 'Jump if A is not 0.', 'if (A !== 0) PC = $1;', { rel: [0x70, 2] }, 'branch'],
  ['CJNE', 'Jump if two bytes differ. The carry says whether the first is less.',
    'const a = $1, b = $2; CY = a < b; if (a !== b) PC = $3;', {
      'A,#data,rel': [0xb4, 2], 'A,direct,rel': [0xb5, 2],
      '@Ri,#data,rel': [0xb6, 2], 'Rn,#data,rel': [0xb8, 2],
    }, 'branch'],
  ['DJNZ', 'Subtract 1, and jump unless that leaves 0.',
    'const rest = $1 - 1; $1 = rest; if (rest !== 0) PC = $2;',
    { 'direct,rel': [0xd5, 2], 'Rn,rel': [0xd8, 2] }, 'branch'],
  ['???', 'The one opcode that the 8051 does not define.', 'host.badOpcode();', { '': [0xa5, 1] }],
];

export const INSTRUCTIONS: readonly Mcs51Instruction[] = TABLE.flatMap(
  ([mnemonic, help, effect, forms, transfer]) =>
    Object.entries(forms).map(([syntax, [opcode, cycles]]) => {
      const kinds = syntax === '' ? [] : (syntax.split(',') as Mcs51OperandKind[]);
      let length = 1;
      const operands = kinds.map((kind) => {
        const offset = length;
        length += OPERAND_BYTES[kind];
        return { kind, offset };
      });
      // This form alone is encoded with its source first.
      if (syntax === 'direct,direct') operands.reverse();
      const opcodes = opcodesOf(opcode, kinds);
      return { mnemonic, operands, opcodes, length, cycles, help, effect, transfer };
    }),
);

function opcodesOf(first: number, kinds: readonly Mcs51OperandKind[]): number[] {
  const series = (length: number, step: number): number[] =>
    Array.from({ length }, (_, i) => first + i * step);
  if (kinds.includes('Rn')) return series(8, 1);
  if (kinds.includes('@Ri') || kinds.includes('@Rx')) return series(2, 1);
  if (kinds.includes('addr11')) return series(8, 0x20);
  return [first];
}

const BY_OPCODE: Mcs51Instruction[] = [];
for (const instruction of INSTRUCTIONS) {
  for (const opcode of instruction.opcodes) BY_OPCODE[opcode] = instruction;
}

export function decode(opcode: number): Mcs51Instruction {
  return BY_OPCODE[opcode];
}

export function isReturn({ transfer }: Pick<Mcs51Instruction, 'transfer'>): boolean {
  return transfer === 'return' || transfer === 'interrupt-return';
}
