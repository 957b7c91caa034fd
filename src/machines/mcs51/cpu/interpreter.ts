/**
 * Turns the instruction table into one function with one switch. Every store that an instruction
 * makes is written by a `Place` below.
 */
import { INSTRUCTIONS, type Mcs51Instruction, type Mcs51Operand } from '../instructions.ts';
import { EMPTY, type Rom, STOP } from './rom.ts';
import { ACC, B, DPH, DPL, PSW, SP } from './sfr.ts';

/** The program counter and the time. The rest of the processor's state is in RAM and registers. */
export class CpuState {
  /** The address of the next instruction. */
  pc = 0;
  /** The address of the instruction that is running, or that ran last. */
  at = 0;
  instructions = 0;
  /** The cycle on which this burst is to end, and the cycles until then. */
  end = 0;
  left = 0;

  get cycles(): number {
    return this.end - this.left;
  }

  /** Makes the running instruction the last of its burst. */
  endBurst(): void {
    this.end -= this.left;
    this.left = 0;
  }
}

/** The slow paths: all that is more than a byte of memory. */
export interface Mcs51SlowPaths {
  /** Non-zero for each register that must be reached through the next three. */
  readonly special: Uint8Array;
  /** `mask` has the bits that the instruction looks at. */
  read(address: number, mask: number): number;
  /** For an instruction that writes back what it reads, and so sees a port's latch. */
  readLatch(address: number): number;
  /** Changes the bits in `mask`. */
  write(address: number, byte: number, mask: number): void;
  /** A paged address is one byte, from R0 or R1. */
  readExternal(address: number, paged: boolean): number;
  writeExternal(address: number, paged: boolean, byte: number): void;
  endInterrupt(): void;
  stackOverflow(): void;
  badOpcode(): void;
  emptyRom(from: number): void;
}

/** Runs instructions while `progress.left` is above 0. */
export type Mcs51Interpreter = (
  progress: CpuState,
  ram: Uint8Array,
  sfr: Uint8Array,
  rom: Rom,
  host: Mcs51SlowPaths,
) => void;

/** The code that reaches something which an effect can name. */
interface Place {
  /** Works out its address, before anything changes. */
  readonly locate?: string;
  readonly read: string;
  /** Comes before the value to store is worked out, which shows in PUSH SP. */
  readonly makeRoom?: string;
  /** Stores the variable `value`. */
  readonly write?: string;
}

const BANK = `(sfr[${PSW}] & 0x18)`;

function cell(element: string): Place {
  return { read: element, write: `${element} = value;` };
}

function flag(bit: number): Place {
  return {
    read: `(sfr[${PSW}] >> ${bit} & 1)`,
    write: `sfr[${PSW}] = sfr[${PSW}] & ${~(1 << bit)} | (value & 1) << ${bit};`,
  };
}

const NAMED = {
  A: cell(`sfr[${ACC}]`),
  B: cell(`sfr[${B}]`),
  CY: flag(7),
  AC: flag(6),
  OV: flag(2),
  DPTR: {
    read: `(sfr[${DPH}] << 8 | sfr[${DPL}])`,
    write: `sfr[${DPL}] = value; sfr[${DPH}] = value >> 8;`,
  },
  PC: cell('pc'),
  STACK: {
    read: `(ram[sfr[${SP}]--] ?? 0xff)`,
    makeRoom: `if (++sfr[${SP}] >= ram.length) host.stackOverflow();`,
    write: `ram[sfr[${SP}]] = value;`,
  },
} satisfies Record<string, Place>;

/** A byte of the lower RAM or a register. `x` names the variable that holds its address. */
function directByte(x: string, mask: string, latch: boolean): string {
  const slow = latch ? `host.readLatch(${x})` : `host.read(${x}, ${mask})`;
  return `(${x} < 0x80 ? ram[${x}] : special[${x}] ? ${slow} : sfr[${x}])`;
}

function place({ kind, offset }: Mcs51Operand, x: string, latch: boolean): Place {
  const byte = `code[at + ${offset} & 0xffff]`;
  switch (kind) {
    case 'A':
    case 'AB':
      return NAMED.A;
    case 'C':
      return NAMED.CY;
    case 'DPTR':
      return NAMED.DPTR;
    case 'Rn':
      return { locate: `const ${x} = ${BANK} | opcode & 7;`, ...cell(`ram[${x}]`) };
    case '@Ri':
      // A chip with 128 bytes has nothing above them: writes are lost, and reads float high.
      return {
        locate: `const ${x} = ram[${BANK} | opcode & 1];`,
        ...cell(`ram[${x}]`),
        read: `(ram[${x}] ?? 0xff)`,
      };
    case '@DPTR':
    case '@Rx': {
      const paged = kind === '@Rx';
      const address = paged ? `ram[${BANK} | opcode & 1]` : NAMED.DPTR.read;
      return {
        read: `host.readExternal(${address}, ${paged})`,
        write: `host.writeExternal(${address}, ${paged}, value);`,
      };
    }
    case 'direct':
      return {
        locate: `const ${x} = ${byte};`,
        read: directByte(x, '0xff', latch),
        write: `if (${x} < 0x80) ram[${x}] = value;
          else if (special[${x}]) host.write(${x}, value & 0xff, 0xff);
          else sfr[${x}] = value;`,
      };
    case 'bit':
    case '/bit': {
      const test = kind === 'bit' ? '!==' : '===';
      return {
        locate: `const bit = ${byte}, mask = 1 << (bit & 7);
          const ${x} = bit < 0x80 ? 0x20 + (bit >> 3) : bit & 0xf8;`,
        read: `((${directByte(x, 'mask', latch)} & mask) ${test} 0 ? 1 : 0)`,
        write: `const level = (value & 1) * mask;
          if (${x} < 0x80) ram[${x}] = ram[${x}] & ~mask | level;
          else if (special[${x}]) host.write(${x}, level, mask);
          else sfr[${x}] = sfr[${x}] & ~mask | level;`,
      };
    }
    case '#data':
      return { read: byte };
    case '#data16':
    case 'addr16':
      return { read: `(${byte} << 8 | code[at + ${offset + 1} & 0xffff])` };
    case 'addr11':
      return { read: `(pc & 0xf800 | opcode >> 5 << 8 | ${byte})` };
    case 'rel':
      return { read: `(pc + (${byte} << 24 >> 24) & 0xffff)` };
    case '@A+DPTR':
      return { read: `(${NAMED.A.read} + ${NAMED.DPTR.read} & 0xffff)` };
    case '@A+PC':
      return { read: `(${NAMED.A.read} + pc & 0xffff)` };
  }
}

const NAME = `(\\$\\d|\\b(?:${Object.keys(NAMED).join('|')})\\b)`;

function caseFor({ opcodes, operands, effect, length, cycles }: Mcs51Instruction): string {
  const places: Record<string, Place> = { ...NAMED };
  for (const [i, operand] of operands.entries()) {
    // The data book's read-modify-write instructions are just those that write their first operand.
    places[`$${i + 1}`] = place(operand, `x${i + 1}`, i === 0 && effect.includes('$1 = '));
  }
  const body = effect
    .replace(new RegExp(`${NAME} = ([^;]+);`, 'g'), (_, name: string, value: string) => {
      const { makeRoom = '', write } = places[name];
      return `{ ${makeRoom} const value = ${value}; ${write} }`;
    })
    .replace(new RegExp(NAME, 'g'), (name) => places[name].read);
  // Time passes first, so that a pin changes or a timer is read as the instruction ends.
  return `${opcodes.map((opcode) => `case ${opcode}:`).join(' ')} {
    progress.left -= ${cycles};
    pc = at + ${length} & 0xffff;
    ${Object.values(places).reduce((all, { locate = '' }) => all + locate, '')}
    ${body}
    break;
  }`;
}

function source(): string {
  const cases = INSTRUCTIONS.map((instruction) => {
    // Erased flash reads as 0xFF, and the chip runs that like any other opcode.
    const erased = instruction.opcodes.includes(0xff)
      ? `case ${EMPTY}: host.emptyRom(from); opcode = 0xff;`
      : '';
    return erased + caseFor(instruction);
  });
  return `'use strict';
    const { bytes: code, opcodes } = rom, { special } = host;
    let pc = progress.pc, count = 0;
    while (progress.left > 0) {
      const from = progress.at, at = pc;
      let opcode = opcodes[at];
      progress.at = at;
      count++;
      switch (opcode) {
        ${cases.join('\n')}
        case ${STOP}: progress.at = from; count--; progress.endBurst();
      }
    }
    progress.pc = pc;
    progress.instructions += count;`;
}

let generated: Mcs51Interpreter | undefined;

/** Made on first use, and only from the table: no byte of any program becomes source. */
export function interpreter(): Mcs51Interpreter {
  generated ??= new Function('progress', 'ram', 'sfr', 'rom', 'host', source()) as Mcs51Interpreter;
  return generated;
}
