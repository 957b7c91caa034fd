import { bitOf, interruptPins, NONE, pinsOf, portMask } from '../board/pins.ts';
import { EMPTY, type Rom } from '../cpu/rom.ts';
import { ACC, IE, PORTS } from '../cpu/sfr.ts';
import { type DecodedInstruction, instructionAt, successors } from '../flow.ts';
import { vectorOf } from '../peripherals/interrupts.ts';

export const COMPUTED = -1;

/** A SETB or CLR of a port pin. */
export interface PinWrite {
  readonly address: number;
  readonly pin: number;
  readonly high: boolean;
}

/** What the code could do with the pins, whether or not a short run gets that far. */
export interface CodeScan {
  /** The pins that each instruction reads, by its address. */
  readonly reads: ReadonlyMap<number, number>;
  /** In address order. */
  readonly pinWrites: readonly PinWrite[];
  /** The pin that each bit instruction writes, by its address. */
  readonly bitWrites: ReadonlyMap<number, number>;
  /** The pins that are singly driven low somewhere. */
  readonly outputs: number;
  /** For each port, the constants that are written to it whole, and perhaps COMPUTED. */
  readonly constants: readonly ReadonlySet<number>[];
  /** The pins that a write to their whole port can take high. */
  readonly raisable: number;
  /** The pins whose interrupts are enabled somewhere. */
  readonly interrupts: number;
  /** An instruction that writes each special function register, by the register's address. */
  readonly registers: ReadonlyMap<number, number>;
  /** An instruction that loads each constant into DPTR. */
  readonly pointers: ReadonlyMap<number, number>;
  /** The address of every instruction. */
  readonly reached: ReadonlySet<number>;
}

const WRITES = [
  'MOV',
  'ANL',
  'ORL',
  'XRL',
  'INC',
  'DEC',
  'DJNZ',
  'POP',
  'CLR',
  'SETB',
  'CPL',
  'JBC',
];
/** The bits of IE that enable a source. */
const SOURCES = 0x3f;

/** Follows every path from reset, from each enabled interrupt, and from addresses known to run. */
export function scanCode(rom: Rom, known: Iterable<number>): CodeScan {
  const reads = new Map<number, number>();
  const pinWrites: PinWrite[] = [];
  const bitWrites = new Map<number, number>();
  const registers = new Map<number, number>();
  const pointers = new Map<number, number>();
  const constants = PORTS.map(() => new Set<number>());
  let outputs = 0;
  let raisable = 0;
  let enabled = 0;
  const reached = new Set([0, ...known]);
  for (const address of reached) {
    if (rom.opcodes[address] === EMPTY) continue;
    const instruction = instructionAt(rom, address);
    const { next, calls } = successors(rom, instruction);
    for (const each of calls === undefined ? next : [calls, ...next]) reached.add(each);
    const read = pinsReadBy(rom, instruction);
    if (read !== 0) reads.set(address, read);

    const { mnemonic, operands } = instruction;
    const [target, source] = operands;
    if (!WRITES.includes(mnemonic)) continue;
    if (target.kind === 'direct') registers.set(target.value, address);
    if (source?.kind === '#data16') pointers.set(source.value, address);
    if (mnemonic === 'MOV' && target.kind === 'direct') {
      constants[PORTS.indexOf(target.value)]?.add(
        source.kind === '#data' ? source.value : COMPUTED,
      );
    }
    const port = target.kind === 'direct' ? PORTS.indexOf(target.value) : -1;
    if (port >= 0) raisable |= bitsRaised(rom, instruction) << (8 * port);
    const pin = target.kind === 'bit' ? pinAt(target.value) : NONE;
    if (pin !== NONE) bitWrites.set(address, pin);
    if (mnemonic !== 'SETB') outputs |= bitOf(pin);
    if (pin !== NONE && (mnemonic === 'SETB' || mnemonic === 'CLR')) {
      pinWrites.push({ address, pin, high: mnemonic === 'SETB' });
    }
    if (target.kind === 'bit' && mnemonic !== 'CLR' && (target.value & ~7) === IE) {
      enabled |= 1 << (target.value & 7);
    } else if (target.kind === 'direct' && target.value === IE && mnemonic !== 'ANL') {
      enabled |= source?.kind === '#data' ? source.value : 0;
    }
    for (const i of pinsOf(enabled & SOURCES)) reached.add(vectorOf(i));
  }
  pinWrites.sort((a, b) => a.address - b.address);
  const interrupts = interruptPins(enabled);
  return {
    reads,
    pinWrites,
    bitWrites,
    outputs,
    constants,
    raisable,
    interrupts,
    registers,
    pointers,
    reached,
  };
}

/** The pins that the code can take low, singly or with their whole port. */
export function writtenPins({ outputs, constants }: CodeScan): number {
  return constants.reduce(
    (mask, { size }, port) => mask | (size > 0 ? portMask(port) : 0),
    outputs,
  );
}

/** The pins that some instruction reads. */
export function readPins({ reads }: Pick<CodeScan, 'reads'>): number {
  return [...reads.values()].reduce((mask, pins) => mask | pins, 0);
}

/** The pins whose levels matter to an instruction. */
export function pinsReadBy(rom: Rom, instruction: DecodedInstruction): number {
  const { mnemonic, operands } = instruction;
  if (mnemonic === 'PUSH') return 0;
  for (const { kind, value } of operands.slice(WRITES.includes(mnemonic) ? 1 : 0)) {
    if (kind === 'bit' || kind === '/bit') return bitOf(pinAt(value));
    const port = kind === 'direct' ? PORTS.indexOf(value) : -1;
    if (port >= 0) return portMask(port) & (bitsUsed(rom, instruction, value) << (8 * port));
  }
  return 0;
}

/** The bits that an instruction may set in the byte that it writes. */
function bitsRaised(rom: Rom, { address, mnemonic, operands }: DecodedInstruction): number {
  const [CLR_A, MOV_FROM_A] = [0xe4, 0xf5];
  const [, source] = operands;
  if (mnemonic === 'ANL') return 0;
  if (source?.kind === '#data') return source.value;
  // Keil clears A once, and then stores it in one byte after another.
  let start = address;
  while (rom.bytes[start - 2] === MOV_FROM_A) start -= 2;
  return source?.kind === 'A' && rom.bytes[start - 1] === CLR_A ? 0 : 0xff;
}

function pinAt(bit: number): number {
  const port = PORTS.indexOf(bit & ~7);
  return port < 0 ? NONE : 8 * port + (bit & 7);
}

/** A port that is read whole is often masked at once, or only changed and written back. */
function bitsUsed(rom: Rom, read: DecodedInstruction, port: number): number {
  const MOV_A = 0x74;
  const isMasked = read.mnemonic === 'ANL' && rom.bytes[read.address - 2] === MOV_A;
  let used = isMasked ? rom.bytes[read.address - 1] : undefined;
  let instruction = read;
  for (let i = 0; i < 6; i++) {
    instruction = instructionAt(rom, instruction.next);
    const { mnemonic } = instruction;
    const [first, second] = instruction.operands;
    if (first?.kind === 'bit' && (first.value & ~7) === ACC && used === undefined) {
      // One bit may be tested after another.
      const following = instructionAt(rom, instruction.next).operands[0];
      return following?.kind === 'bit' && (following.value & ~7) === ACC
        ? 0xff
        : 1 << (first.value & 7);
    }
    if (!['MOV', 'ANL', 'ORL', 'XRL', 'CPL'].includes(mnemonic)) break;
    if (first.kind === 'direct' && first.value === port) {
      if (second.kind === 'A' && used !== undefined) return 0;
      break;
    }
    if (second?.kind !== '#data') continue;
    if (mnemonic === 'ANL') used ??= second.value;
    if (mnemonic === 'ORL') used ??= ~second.value & 0xff;
  }
  return used ?? 0xff;
}
