/**
 * The debug target for the 8051. Lines and variables come from SDCC's debug file (`cdb.ts`) or from
 * the assembler (`assembly.ts`). Without either, the debugger has only the disassembly.
 */
import type { Folder } from '../../../core/files.ts';
import type { Machine } from '../../../core/machine.ts';
import { joinDisplays } from '../../../debug/joined-display.ts';
import type { DebugTarget, TargetCpu } from '../../../debug/target.ts';
import type { Problem } from '../cpu/bus.ts';
import type { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';
import { findDebugFiles } from '../debug-files.ts';
import { decode } from '../instructions.ts';
import type { Mcs51Machine } from '../machine.ts';
import type { DisplayCpu } from '../parts/part.ts';
import { watchMemory } from './accesses.ts';
import { placeBits } from './bits.ts';
import { returnsOf, transfersOf, watchCalls } from './calls.ts';
import { readCdb } from './cdb.ts';
import { Mcs51Code } from './code.ts';
import { type Mcs51DebugInfo, NO_DEBUG_INFO } from './debug-info.ts';
import { memoryOf, registersOf } from './memory.ts';

/** Firmware cannot recover from these, so the debugger stops on them. */
const FATAL: readonly Problem['kind'][] = ['stack-overflow', 'empty-rom', 'bad-opcode'];

/** What the machines of one HEX file share. */
interface Analysis {
  readonly info: Mcs51DebugInfo;
  readonly code: Mcs51Code;
  readonly transfers: ReadonlySet<number>;
}

/** Makes the debug target for any machine that runs this code. */
export function mcs51Targets(
  rom: Rom,
  debugInfo: () => Mcs51DebugInfo,
): (machine: Machine) => DebugTarget {
  let analysis: Analysis | undefined;
  return (machine) => {
    const { chip, displays } = (machine as Mcs51Machine).board;
    const screen = machine.screen();
    const forDisplays: DisplayCpu = {
      ticksPerSecond: machine.ticksPerSecond,
      cause: () => ({ tick: startOf(chip, rom, chip.at), address: chip.at }),
      pause: () => chip.pause(),
    };
    let cpu: TargetCpu | undefined;
    return {
      machine,
      idleUntil: 0,
      // Grading needs only the display, so the code is not analysed until the CPU is asked for.
      get cpu() {
        analysis ??= analyse(rom, debugInfo());
        cpu ??= cpuOf(chip, analysis);
        return cpu;
      },
      display:
        screen &&
        joinDisplays(
          screen,
          displays.map((each) => each.debugDisplay(forDisplays)),
        ),
    };
  };
}

/** What SDCC's debug file says of the HEX file at `path`, if there is one. */
export function readDebugInfo(rom: Rom, folder: Folder, path: string): Mcs51DebugInfo {
  const files = findDebugFiles(folder, path);
  return files ? placeBits(readCdb(files, folder, rom), rom) : NO_DEBUG_INFO;
}

function analyse(rom: Rom, info: Mcs51DebugInfo): Analysis {
  const code = new Mcs51Code(rom, info);
  return { info, code, transfers: transfersOf(code) };
}

/** When the running instruction started. The chip's time is already that of its end. */
function startOf(chip: Chip, rom: Rom, address: number): number {
  return Math.max(0, chip.cycles - decode(rom.bytes[address]).cycles);
}

function cpuOf(chip: Chip, { info, code, transfers }: Analysis): TargetCpu {
  return {
    code,
    memory: memoryOf(chip, code, info),
    get pc() {
      return chip.pc;
    },
    registers: () => registersOf(chip, code),
    watchCode: (handler, stops) => chip.watch({ stops, before: (at) => handler(at, chip.cycles) }),
    watchMemory: (span, access, handler) => watchMemory(chip, code, span, access, handler),
    watchProblems: (handler) =>
      chip.watch({
        problem: ({ kind, address, message, remedy }) =>
          FATAL.includes(kind) && handler(`${message} ${remedy}`, startOf(chip, code.rom, address)),
      }),
    watchCalls: (stack, moved) => watchCalls(chip, code, transfers, stack, moved),
    returns: () => returnsOf(chip, code),
  };
}
