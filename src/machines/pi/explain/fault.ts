/**
 * This folder words a Pi's errors and warnings. This file says why a program stopped, where a real
 * board would just leave its monitor dead.
 */

import type { Advice } from '../../../core/diagnostic.ts';
import { within } from '../../../core/ranges.ts';
import { hex } from '../../../devices/pi/peripheral.ts';
import { successorsOf } from '../../../engine/index.ts';
import { SECOND_CORE } from '../board/board.ts';
import { MODELS, modelWithDeviceAt } from '../board/models.ts';
import { type Fault, NEON, THUMB, VFP } from '../cpu.ts';
import { imageRange, isOverwritten, originalWord, type PiProgramState } from './program-state.ts';
import { ENDLESS_CALLS, stackInImage } from './stack.ts';
import { WORDING } from './wording.ts';

/** The data sheets give peripherals at these addresses, which only the GPU uses. */
const BUS_PERIPHERALS = { start: 0x7e00_0000, end: 0x7f00_0000 };
const BUS_ALIASES = { start: 0x4000_0000, end: 2 ** 32 };
/** An access this far above or below the stack pointer is taken to be to the stack. */
const [FRAME_BYTES, PUSH_BYTES] = [0x1_0000n, 0x400n];

/** Those of a 32-bit core, for IRQ and FIQ. */
const INTERRUPT_VECTORS = [0x18n, 0x1cn];

const WITHOUT_FEATURE: Readonly<Record<string, string>> = {
  [SECOND_CORE]: 'Do all the work on core 0.',
  [THUMB]:
    'A jump to an odd address enters Thumb code. If none is meant, look for a lost return address. For C, compile with -marm.',
  [VFP]: 'For C, compile with -mfloat-abi=soft.',
  [NEON]: 'For C, compile with -mfloat-abi=soft.',
};

export function explainFault(state: PiProgramState, fault: Fault): Advice {
  if (fault.kind === 'unsupported') return explainUnsupported(fault.feature);
  const { pc } = state.cpu.engine;
  const byPlace = pc % 4 ? explainJump(state, BigInt(pc)) : explainOverwritten(state);
  return explainStack(state, fault) ?? byPlace ?? explainPlain(state, fault);
}

function explainUnsupported(feature: string): Advice {
  return {
    message: `The program uses ${feature}, which Dotcade does not model.`,
    remedy:
      WITHOUT_FEATURE[feature] ??
      'Dotcade has one core with no MMU, and the framebuffer, GPIO, timers, interrupts and UARTs.',
  };
}

function explainPlain(
  state: PiProgramState,
  fault: Exclude<Fault, { kind: 'unsupported' }>,
): Advice {
  const { image, wiring, cpu } = state;
  const { pc } = cpu.engine;
  const wording = WORDING[image.cpu.name];
  if (fault.kind === 'call') {
    return {
      message: `${fault.name} #${fault.number} raises an exception, and the program has no handler for it.`,
      remedy:
        fault.name === 'brk'
          ? 'A compiler puts brk where it has proved a mistake, such as following a null pointer.'
          : `There is no operating system to call. To handle it yourself, ${wording.setVectors}.`,
    };
  }
  if (fault.kind === 'privileged') {
    return {
      message: `"${image.cpu.disassemble(fault.word, pc)}" is not allowed ${wording.privilege}.`,
      remedy: wording.gainPrivilege,
    };
  }
  if (fault.kind === 'unmapped' && fault.access !== 'fetch') {
    const verb = fault.access === 'load' ? 'reads' : 'writes';
    const address = BigInt.asUintN(64, fault.address);
    return {
      message: `This ${verb} ${hex(address)}, where there is no memory.`,
      remedy: remedyForAddress(state, address),
    };
  }
  if (fault.kind === 'unmapped') return explainJump(state, BigInt.asUintN(64, fault.address));
  const { end } = imageRange(state);
  if (pc >= end && pc < end + 4) {
    return {
      message: 'The program has run off the end of its image.',
      remedy: 'End it with a loop, such as "b .".',
      address: pc - 4,
    };
  }
  if (originalWord(state, pc) === undefined) return explainJump(state, BigInt(pc));
  if (wiring.model === MODELS.pi1 && image.cpu.decode(fault.word, pc).form) {
    return {
      message: `"${image.cpu.disassemble(fault.word, pc)}" is an ARMv7 instruction, and a Pi 1 has only ARMv6.`,
      remedy: 'Build with -mcpu=arm1176jzf-s, or use the peripheral addresses of a Pi 2.',
    };
  }
  return {
    message: `${hex(fault.word >>> 0)} is an undefined instruction.`,
    remedy: `The program may have run on into its data. Look for a missing ${wording.returnInstruction} or branch before this.`,
  };
}

function remedyForAddress({ image, wiring }: PiProgramState, address: bigint): string {
  const other = modelWithDeviceAt(image.cpu, address);
  const { title, peripheralBase, gpuMemory } = wiring.model;
  if (other) {
    return `A ${MODELS[other].title} has peripherals there, but this is a ${title}. If the program is for that board, set board to ${other}.`;
  }
  if (within(BUS_PERIPHERALS, address)) {
    return `That is a data sheet's bus address. On a ${title}, use ${hex(peripheralBase)} in place of 0x7E000000.`;
  }
  if (
    address >> 32n === 0xffff_ffffn &&
    modelWithDeviceAt(image.cpu, BigInt.asUintN(32, address))
  ) {
    return 'A 32-bit address has been sign-extended. Keep it in an unsigned type.';
  }
  const wild = `The pointer is wild: RAM ends at ${hex(gpuMemory.end)}.`;
  return within(BUS_ALIASES, address)
    ? `${wild} If it is an address for the GPU, mask it with 0x3FFFFFFF.`
    : `${wild} Check that it was set, and that its index is in range.`;
}

/** Blames the call that the link register names, if there is one. */
function explainJump(state: PiProgramState, target: bigint): Advice {
  const { image, cpu } = state;
  const link = Number(cpu.registers().find(({ name }) => /^(x30|lr)$/.test(name))?.value);
  const word = originalWord(state, link - 4);
  const isCall = word && successorsOf(image.cpu.decode(word >>> 0, link - 4)).returnsTo === link;
  if (image.cpu.name === 'A32' && INTERRUPT_VECTORS.includes(target)) {
    return {
      message: `An interrupt has come, and there is no code at its vector, ${hex(target)}.`,
      remedy: `Before you enable interrupts, ${WORDING.A32.setVectors}.`,
      address: link - 4,
    };
  }
  const flaw = target % 4n ? 'which is not a multiple of 4' : 'where there is no code';
  if (BigInt(link) === target) {
    return {
      message: `A function has returned to ${hex(target)}, ${flaw}.`,
      remedy:
        'Its saved return address was lost. Look for a local array that overflows, or pushes and pops that do not match.',
    };
  }
  return {
    message: `${isCall ? 'At or after this call, the' : 'The'} program has jumped to ${hex(target)}, ${flaw}.`,
    remedy:
      'Look for pushes and pops that do not match, a function pointer that was not set, or an image linked for another load_address.',
    ...(isCall && { address: link - 4 }),
  };
}

function explainStack(state: PiProgramState, fault: Fault): Advice | undefined {
  const inImage = stackInImage(state);
  if (inImage) return inImage;
  if (fault.kind !== 'unmapped' || fault.access === 'fetch') return undefined;
  const { name, pointerBytes } = state.image.cpu;
  const sp = BigInt.asIntN(8 * pointerBytes, state.cpu.stackPointer);
  const address = BigInt.asIntN(8 * pointerBytes, fault.address);
  if (address >= 0n || address < sp - PUSH_BYTES || address > sp + FRAME_BYTES) return undefined;
  // Below a 32-bit image lie vectors, boot tags and other modes' stacks, so only a gap is looked at.
  const below = state.cpu.engine.ram.view(0, imageRange(state).start);
  const isUnused = (pointerBytes === 4 ? below.subarray(0x200, 0x1000) : below).every(
    (byte) => !byte,
  );
  return isUnused && sp <= 0n && sp > -FRAME_BYTES
    ? {
        message: 'The stack is used before the stack pointer has been set.',
        remedy: `Set sp first, and again after each change of ${WORDING[name].stackOwner}.`,
      }
    : { message: 'The stack has overflowed past the bottom of memory.', remedy: ENDLESS_CALLS };
}

function explainOverwritten(state: PiProgramState): Advice | undefined {
  if (!isOverwritten(state, state.cpu.engine.pc)) return undefined;
  return {
    message: 'The program has overwritten its own code here.',
    remedy: 'Look for a wild pointer, an index out of range, or drawing with no framebuffer.',
  };
}
