import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { Rom } from '../../../src/machines/mcs51/cpu/rom.ts';
import { ACC, B, DPH, DPL, hex, PORTS, PSW, SP } from '../../../src/machines/mcs51/cpu/sfr.ts';
import { disassemble } from '../../../src/machines/mcs51/disassembler.ts';
import { decode } from '../../../src/machines/mcs51/instructions.ts';
import { bareChip } from '../../mcs51/bare-chip.ts';
import { scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

const STATES = Number(process.env.S51_STATES ?? 8);
const UNDEFINED = 0xa5;
const JUMP_TO_DPTR = 0x73;
const EDGES = [0, 1, 0x09, 0x0a, 0x0f, 0x10, 0x7f, 0x80, 0x99, 0x9a, 0xfa, 0xff];
// A is last because s51 works out parity only when A is written.
const REGISTERS = [...PORTS, SP, DPL, DPH, B, PSW, ACC];
const BIT_REGISTERS = REGISTERS.filter((address) => address % 8 === 0);

const random = new Random(51);
const pick = (choices) => choices[random.below(choices.length)];
const byte = () => (random.below(3) ? random.bits(8) : pick(EDGES));
const bytes = (length) => Array.from({ length }, byte);

/** Operands stay off the timers and the UART, which have tests of their own. */
function operandByte(kind) {
  if (!/direct|bit/.test(kind)) return byte();
  if (random.below(2)) return random.bits(7);
  return kind === 'direct' ? pick(REGISTERS) : pick(BIT_REGISTERS) + random.bits(3);
}

function randomCase(opcode, code) {
  // One in four ends at the edge of a 2 KB block, where AJMP and ACALL are easily got wrong.
  const address = random.below(4) ? 1 + random.below(0xfff0) : (1 + random.below(32)) * 0x800 - 2;
  const { length, operands, mnemonic } = decode(opcode);
  const instruction = [opcode, 0, 0].slice(0, Math.min(length, 0x10000 - address));
  for (const { kind, offset } of operands) {
    const size = kind.endsWith('16') ? 2 : Number(/direct|bit|data|rel|addr/.test(kind));
    for (let i = offset; i < Math.min(offset + size, instruction.length); i++) {
      instruction[i] = operandByte(kind);
    }
  }
  const ram = bytes(256);
  const sfr = Object.fromEntries(REGISTERS.map((register) => [register, byte()]));
  // s51 stops on a stack overflow.
  sfr[SP] = 2 + random.below(0xfa);
  const pointer = ram[(sfr[PSW] & 0x18) + (opcode & 1)];
  const paged = operands.some(({ kind }) => kind === '@Rx');
  const far = paged ? (sfr[PORTS[2]] << 8) | pointer : (sfr[DPH] << 8) | sfr[DPL];
  // Equal operands would be too rare by chance.
  if (mnemonic === 'CJNE' && random.below(2)) {
    ram.fill(instruction[1]);
    sfr[ACC] = instruction[1];
  }
  // s51 reads 0 where the address of MOVC passes 0xFFFF. A chip wraps round.
  if (mnemonic === 'MOVC' && Math.max(far, address + 1) + sfr[ACC] > 0xffff) {
    return randomCase(opcode, code);
  }
  const outside = paged ? [0xff, 0xff, 0xff, 0xff] : bytes(4);
  const original = [...code.subarray(address, address + instruction.length)];
  return { address, instruction, original, ram, sfr, outside, far, farByte: byte() };
}

function runOurs(code, { address, instruction, ram, sfr, outside, far, farByte }) {
  const rom = new Rom([
    [0, code],
    [address, instruction],
  ]);
  const board = bareChip(rom);
  const { chip } = board;
  chip.sfr.set([address, address >> 8], DPL);
  board.run(1);
  chip.ram.set(ram);
  Object.assign(chip.sfr, sfr);
  chip.xram.outside[far] = farByte;
  for (const [port, levels] of outside.entries()) board.drive(port, levels);
  const before = chip.cycles;
  board.run(1);
  return {
    text: disassemble(rom.bytes, address).text,
    pc: chip.pc,
    cycles: chip.cycles - before,
    ram: Buffer.from(chip.ram).toString('hex'),
    registers: REGISTERS.map((register) => chip.sfr[register]),
    far: chip.xram.outside[far],
  };
}

function commands({ address, instruction, original, ram, sfr, outside, far, farByte }) {
  return [
    `set memory rom ${address} ${instruction.join(' ')}`,
    `set memory iram 0 ${ram.join(' ')}`,
    ...REGISTERS.map((register) => `set memory sfr ${register} ${sfr[register]}`),
    `set memory xram ${far} ${farByte}`,
    ...outside.map((levels, port) => `set hw port[${port}] ${levels}`),
    `pc ${address}`,
    'step',
    // With nothing outside, the pins show the latches.
    ...outside.map((_, port) => `set hw port[${port}] 255`),
    'dump /i iram 0 0xff',
    'dump /i sfr 0x80 0xff',
    `dump /i xram ${far} ${far}`,
    `set memory rom ${address} ${original.join(' ')}`,
  ];
}

function runS51(code, cases) {
  const rows = Array.from({ length: 256 }, (_, row) => code.subarray(row * 256, row * 256 + 256));
  const script = [
    ...rows.map((row, i) => `set memory rom ${i * 256} ${row.join(' ')}`),
    ...cases.flatMap(commands),
    'quit\n',
  ];
  const cwd = scratch({ script: script.join('\n') });
  // It writes a character at a time, which is far slower through a pipe.
  execSync('s51 -t C52 -b -q -C script </dev/null >answers', { cwd, timeout: 100_000 });
  return readFileSync(join(cwd, 'answers'), 'latin1')
    .split('Stop at ')
    .slice(1)
    .map((text) => {
      const [, pc, clocks] = /^(\w+):.* stepped (\d+) ticks/.exec(text);
      const records = text.match(/(?<=^:\w{6}00)\w+(?=\w\w\r)/gm);
      const dumped = Buffer.from(records.join(''), 'hex');
      return {
        pc: Number(pc),
        cycles: clocks / 12,
        ram: dumped.toString('hex', 0, 256),
        registers: REGISTERS.map((register) => dumped[register + 0x80]),
        far: dumped[0x180],
      };
    });
}

test.skipIf(isProgramMissing('s51'))(
  'every opcode agrees with s51 in result, flags and cycles',
  () => {
    const code = Uint8Array.from({ length: 0x10000 }, () => random.bits(8));
    code[0] = JUMP_TO_DPTR;
    const opcodes = Array.from({ length: 256 }, (_, i) => i).filter((each) => each !== UNDEFINED);
    const cases = opcodes.flatMap((opcode) =>
      Array.from({ length: STATES }, () => randomCase(opcode, code)),
    );
    const theirs = runS51(code, cases);
    expect(theirs).toHaveLength(255 * STATES);
    for (const [i, each] of cases.entries()) {
      const { text, ...ours } = runOurs(code, each);
      // s51 lets a write to PSW set the parity flag. On a chip that flag only ever follows A.
      if (/^(\w+ |XCH A,)(PSW|P)\b/.test(text)) {
        const [psw, a] = theirs[i].registers.slice(-2);
        theirs[i].registers.splice(
          -2,
          1,
          (psw & ~1) | (a.toString(2).replaceAll('0', '').length % 2),
        );
      }
      expect.soft(ours, `${text} at ${hex(each.address, 4)}`).toEqual(theirs[i]);
    }
  },
);
