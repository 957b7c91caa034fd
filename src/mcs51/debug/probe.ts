import type { Folder } from '../../core/files.ts';
import type { Machine } from '../../core/machine.ts';
import { type Decoder, lcdDisplay } from '../../debug/lcd/decoder.ts';
import { decodeKs0108 } from '../../debug/lcd/ks0108.ts';
import { decodeSsd1306 } from '../../debug/lcd/ssd1306.ts';
import { decodeSt7920 } from '../../debug/lcd/st7920.ts';
import type { Cpu, Probe } from '../../debug/probe.ts';
import { Ks0108 } from '../../devices/ks0108.ts';
import { Ssd1306 } from '../../devices/ssd1306.ts';
import type { St7920 } from '../../devices/st7920.ts';
import type { Problem } from '../cpu/bus.ts';
import type { Rom } from '../cpu/rom.ts';
import { findDebugFiles } from '../debug-files.ts';
import { decode } from '../instructions.ts';
import type { Mcs51Machine } from '../machine.ts';
import { watchMemory } from './accesses.ts';
import { placeBits } from './bits.ts';
import { returnsOf, transfersOf, watchCalls } from './calls.ts';
import { NO_C, readCdb } from './cdb.ts';
import { Mcs51Code } from './code.ts';
import { memoryOf, registersOf } from './memory.ts';

/** After one of these the firmware is lost, so play stops. */
const FATAL: readonly Problem['kind'][] = ['stack-overflow', 'empty-rom', 'bad-opcode'];

/** For the machines of the HEX file at `path`. */
export function mcs51Probes(rom: Rom, folder: Folder, path: string): (machine: Machine) => Probe {
  const files = findDebugFiles(folder, path);
  const c = files ? placeBits(readCdb(files, folder, rom), rom) : NO_C;
  const code = new Mcs51Code(rom, c);
  const transfers = transfersOf(code);

  return (machine) => {
    const { chip, display } = (machine as Mcs51Machine).board;
    // The chip's time is already that of the instruction's end.
    const startOf = (address: number): number =>
      Math.max(0, chip.cycles - decode(rom.bytes[address]).cycles);
    const cpu: Cpu = {
      code,
      memory: memoryOf(chip, code, c),
      get pc() {
        return chip.pc;
      },
      registers: () => registersOf(chip, code),
      watchCode: (hear, stops) => chip.watch({ stops, before: (at) => hear(at, chip.cycles) }),
      watchMemory: (span, access, hear) => watchMemory(chip, code, span, access, hear),
      watchProblems: (hear) =>
        chip.watch({
          problem: ({ kind, address, message, remedy }) =>
            FATAL.includes(kind) && hear(`${message} ${remedy}`, startOf(address)),
        }),
      watchCalls: (stack, moved) => watchCalls(chip, code, transfers, stack, moved),
      returns: () => returnsOf(chip, code),
    };
    return {
      machine,
      idleUntil: 0,
      cpu,
      display:
        display &&
        lcdDisplay(decoderOf(display.device), {
          setTap: (tap) => display.setTap(tap),
          cause: () => ({ tick: startOf(chip.at), address: chip.at }),
        }),
    };
  };
}

function decoderOf(device: object): Decoder {
  if (device instanceof Ks0108) return decodeKs0108(() => device);
  return device instanceof Ssd1306 ? decodeSsd1306(device) : decodeSt7920(device as St7920);
}
