import type { Folder } from '../../../core/files.ts';
import { type Machine, msToTicks } from '../../../core/machine.ts';
import { type LcdBus, type LcdDecoder, lcdDisplay } from '../../../debug/lcd/decoder.ts';
import { decodeKs0108 } from '../../../debug/lcd/ks0108.ts';
import { decodeSsd1306 } from '../../../debug/lcd/ssd1306.ts';
import { decodeSt7920 } from '../../../debug/lcd/st7920.ts';
import type { DebugTarget, TargetCpu } from '../../../debug/target.ts';
import { Ks0108 } from '../../../devices/displays/ks0108.ts';
import { Ssd1306 } from '../../../devices/displays/ssd1306.ts';
import type { St7920 } from '../../../devices/displays/st7920.ts';
import type { Problem } from '../cpu/bus.ts';
import type { Chip } from '../cpu/chip.ts';
import type { Rom } from '../cpu/rom.ts';
import { findDebugFiles } from '../debug-files.ts';
import { decode } from '../instructions.ts';
import type { Mcs51Machine } from '../machine.ts';
import { Lcd } from '../parts/lcd/lcd.ts';
import { watchMemory } from './accesses.ts';
import { placeBits } from './bits.ts';
import { returnsOf, transfersOf, watchCalls } from './calls.ts';
import { type CProgram, NO_C, readCdb } from './cdb.ts';
import { Mcs51Code } from './code.ts';
import { memoryOf, registersOf } from './memory.ts';

/** Firmware cannot recover from these, so the debugger stops on them. */
const FATAL: readonly Problem['kind'][] = ['stack-overflow', 'empty-rom', 'bad-opcode'];

/** Firmware that has left the LCD alone for this long has finished drawing. */
const QUIET_MS = 5;

/** What the machines of one HEX file share. */
interface Analysis {
  readonly c: CProgram;
  readonly code: Mcs51Code;
  readonly transfers: ReadonlySet<number>;
}

/** Makes the debug target for any machine of the HEX file at `path`. */
export function mcs51Targets(
  rom: Rom,
  folder: Folder,
  path: string,
): (machine: Machine) => DebugTarget {
  let analysis: Analysis | undefined;
  return (machine) => {
    const { chip, displays } = (machine as Mcs51Machine).board;
    const display = displays.length === 1 && displays[0] instanceof Lcd ? displays[0].module : null;
    const bus: LcdBus = {
      setWatcher: (watcher) => display?.setWatcher(watcher),
      cause: () => ({ tick: startOf(chip, rom, chip.at), address: chip.at }),
      pause: () => chip.pause(),
    };
    let cpu: TargetCpu | undefined;
    return {
      machine,
      idleUntil: 0,
      // Grading needs only the display, so the code is not analysed until the CPU is asked for.
      get cpu() {
        analysis ??= analyse(rom, folder, path);
        cpu ??= cpuOf(chip, analysis);
        return cpu;
      },
      display: display && lcdDisplay(decoderOf(display.device), bus, msToTicks(machine, QUIET_MS)),
    };
  };
}

function analyse(rom: Rom, folder: Folder, path: string): Analysis {
  const files = findDebugFiles(folder, path);
  const c = files ? placeBits(readCdb(files, folder, rom), rom) : NO_C;
  const code = new Mcs51Code(rom, c);
  return { c, code, transfers: transfersOf(code) };
}

/** When the running instruction started. The chip's time is already that of its end. */
function startOf(chip: Chip, rom: Rom, address: number): number {
  return Math.max(0, chip.cycles - decode(rom.bytes[address]).cycles);
}

function cpuOf(chip: Chip, { c, code, transfers }: Analysis): TargetCpu {
  return {
    code,
    memory: memoryOf(chip, code, c),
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

function decoderOf(device: object): LcdDecoder {
  if (device instanceof Ks0108) return decodeKs0108(() => device);
  return device instanceof Ssd1306 ? decodeSsd1306(device) : decodeSt7920(device as St7920);
}
