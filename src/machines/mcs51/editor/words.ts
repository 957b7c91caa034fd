/** Help for the words that the instruction table and the table of directives do not hold. */
import type { HelpRow } from '../../../core/language.ts';

export const OTHER_WORDS: readonly HelpRow[] = [
  ['JMP label', 'Becomes SJMP, AJMP or LJMP, whichever reaches the label.'],
  ['CALL label', 'Becomes ACALL or LCALL, whichever reaches the label.'],
  ['END', 'Ends the source. Lines after it are not read.'],
  ['name MACRO a, b', 'Starts a macro with these parameters.'],
  ['LOCAL label', 'First in a macro, gives each use its own copy of a label.'],
  ['REPT count', 'Repeats the lines up to ENDM.'],
  ['ENDM', 'Ends a macro or a repeat.'],
  ['IF value', 'Assembles the lines up to ELSE or ENDIF, unless the value is 0.'],
  ['ELSE', 'Starts the lines that are assembled if the IF was not met.'],
  ['ENDIF', 'Ends an IF.'],
  ['$INCLUDE (file)', 'Reads another file here.'],
];

/** The same help for each of a numbered series. `#` stands for the number. */
function series(count: number, helps: Readonly<Record<string, string>>): Record<string, string> {
  const numbered = (i: number): string[][] =>
    Object.entries(helps).map((pair) => pair.map((text) => text.replace('#', String(i))));
  return Object.fromEntries(Array.from({ length: count }, (_, i) => numbered(i)).flat());
}

export const REGISTER_HELP: Readonly<Record<string, string>> = {
  A: 'The accumulator. Arithmetic leaves its result here.',
  C: 'The carry flag, which is also the accumulator for single bits.',
  DPTR: 'The 16-bit pointer for MOVX and MOVC. Its halves are DPH and DPL.',
  ...series(8, { 'R#': 'A register of the bank that RS0 and RS1 choose.' }),
  ...series(2, { 'R#': 'A register of the current bank. As @R# it points into RAM.' }),
  ...series(4, { 'P#': 'Port #. Write 1 to a pin before reading it.' }),
  ...series(3, {
    'TH#': "The high byte of timer #'s count.",
    'TL#': "The low byte of timer #'s count.",
  }),
  ACC: 'A by its address, for PUSH, POP and single bits.',
  B: 'The second operand of MUL and DIV.',
  PSW: 'The flags, and the choice of register bank.',
  SP: 'The stack pointer. It starts at 7, and the stack grows upwards.',
  DPL: 'The low byte of DPTR.',
  DPH: 'The high byte of DPTR.',
  TMOD: "Each timer's GATE, C/T and mode: timer 1 in the high four bits, and timer 0 in the low.",
  TCON: 'Starts timers 0 and 1, and holds their flags and those of INT0 and INT1.',
  SCON: "The UART's mode and flags.",
  SBUF: 'Write a byte to send it, and read the one that has arrived.',
  IE: 'Enables each interrupt. EA must be 1 too.',
  IP: 'Gives interrupts the higher priority.',
  PCON: 'Idle, power-down, and SMOD, which doubles the baud rate.',
};

export const BIT_HELP: Readonly<Record<string, string>> = {
  ...series(3, {
    'TR#': 'Timer # runs.',
    'TF#': 'Timer # has overflowed.',
    'ET#': "Enables timer #'s interrupt.",
  }),
  ...series(2, {
    'EX#': 'Enables the interrupt of pin INT#.',
    'IT#': 'INT# interrupts on a falling edge, and not on a low level.',
    'IE#': 'INT# has asked for an interrupt.',
    'RS#': 'Bit # of the number of the register bank.',
  }),
  EA: 'Enables interrupts as a whole.',
  ES: "Enables the UART's interrupt.",
  TI: 'The UART has sent a byte. The program must clear it.',
  RI: 'The UART has received a byte. The program must clear it.',
  REN: 'The UART receives.',
  CY: 'The carry flag, by its address.',
  OV: 'The last signed sum overflowed.',
  F0: "A flag that is free for the program's use.",
};
