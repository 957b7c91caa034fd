/**
 * The debug target for a Raspberry Pi. It knows the CPU only through `CpuType` and `PiCpu`.
 *
 * - `flow`, `statements`, `code`: the image's instructions and their lines, shared by its machines.
 * - `calls`, `stack-frame`, `epilogues`: the call stack, as it is watched and as it is unwound.
 * - `variables`, `memory`, `display`: one machine's state.
 */

import type { Folder } from '../../../core/files.ts';
import type { Machine } from '../../../core/machine.ts';
import { within } from '../../../core/ranges.ts';
import { cpuWatches } from '../../../debug/cpu-watches.ts';
import { shownLevel } from '../../../debug/source-map.ts';
import type { DataSymbol, DebugTarget, TargetCpu, Wait } from '../../../debug/target.ts';
import { OFFSETS } from '../board/memory-map.ts';
import { VECTORS } from '../board/stub.ts';
import type { PiImage } from '../image.ts';
import type { PiMachine } from '../machine.ts';
import { watchCalls } from './calls.ts';
import { PiCode } from './code.ts';
import { displayOf } from './display.ts';
import { Epilogues } from './epilogues.ts';
import { ControlFlow, WORD } from './flow.ts';
import { memoryOf, registersOf } from './memory.ts';
import { StackFrame } from './stack-frame.ts';
import { globalsOf, localsOf } from './variables.ts';

/** The pins' levels, and the two UARTs' status registers. */
const KEY_REGISTERS = [OFFSETS.gpio + 0x34, OFFSETS.pl011 + 0x18, OFFSETS.miniUart + 0x54];

const SLICE_TICKS = 1_000_000;

/** What the machines of one image share. */
interface Analysis {
  readonly code: PiCode;
  readonly epilogues: Epilogues;
  readonly globals: readonly DataSymbol[];
}

/** Makes the debug target for any machine of one image and load address. */
export function piTargets(folder: Folder): (machine: Machine) => DebugTarget {
  let analysis: Analysis | undefined;
  return (any) => {
    const machine = any as PiMachine;
    let cpu: TargetCpu | undefined;
    return {
      machine,
      get idleUntil() {
        return machine.execution.wakeAt;
      },
      get sliceTicks() {
        return machine.isSingleStepped ? undefined : SLICE_TICKS;
      },
      // Grading needs only the display, so the code is not analysed until the CPU is asked for.
      get cpu() {
        analysis ??= analyse(machine.image, machine.wiring.loadAddress, folder);
        cpu ??= cpuOf(machine, analysis);
        return cpu;
      },
      display: machine.wiring.monitor ? displayOf(machine) : null,
      watchWaits: (kind, onWait) => watchWaits(machine, kind, onWait),
    };
  };
}

function analyse(image: PiImage, loadAddress: number, folder: Folder): Analysis {
  const { cpu, bytes, elf } = image;
  // An image that runs elsewhere than it was linked for has none of its names' addresses.
  const linked = elf?.address === loadAddress ? elf : undefined;
  const flow = new ControlFlow(cpu, bytes, loadAddress, linked?.info.symbols);
  const code = new PiCode(flow, folder, linked, whyNoSource(image, loadAddress));
  return { code, epilogues: new Epilogues(flow), globals: globalsOf(code) };
}

function whyNoSource({ elf, elfProblem }: PiImage, loadAddress: number): string | undefined {
  if (!elf)
    return elfProblem ?? 'To see the source, build with -g and keep the ELF file beside the image.';
  const { path, info, sources } = elf;
  if (elf.address !== loadAddress) return `${path} is linked for another load address.`;
  if (info.problem) return `${path} ${info.problem}`;
  const [file] = info.files;
  if (file === undefined) return `${path} has no line numbers. Build it with -g to see the source.`;
  if (sources.size > 0) return undefined;
  return `The source, such as ${file.replace(/^.*\//, '')}, is not here. Open the folder that holds both it and the image.`;
}

function cpuOf(machine: PiMachine, { code, epilogues, globals }: Analysis): TargetCpu {
  const { cpu } = machine;
  const innermost = (): StackFrame => new StackFrame({ cpu, code, epilogues });
  const locals = (): DataSymbol[] =>
    localsOf(cpu, code, innermost(), shownLevel(code.statementsAt(cpu.engine.pc)));
  return {
    code,
    memory: memoryOf(machine, code, { globals, locals }),
    get pc() {
      return cpu.engine.pc;
    },
    registers: () => registersOf(cpu, code),
    copiedInstruction(address) {
      const isOutside = address % WORD === 0 && code.flow.wordAt(address) === undefined;
      const word = (cpu.engine.ram.wordAt(address) ?? 0) >>> 0;
      // A vector takes a breakpoint before it is copied, so that one outlives a restart.
      const isVector = machine.image.cpu.name === 'A32' && within(VECTORS, address);
      if (!isOutside || !(word || isVector)) return undefined;
      return { ...code.disassemble(address, word), length: WORD };
    },
    ...cpuWatches(machine),
    watchCalls: (stack, moved) => watchCalls(machine, code.flow, stack, moved),
    returns: () => innermost().returns(),
    *stackFrames() {
      for (let next: StackFrame | undefined = innermost(); next; next = next.caller()) {
        const frame = next;
        yield { site: frame.site, locals: (level) => localsOf(cpu, code, frame, level) };
      }
    },
  };
}

/** Reads of the clock are not reported: a pad's driver makes them too, so they mark no frame. */
function watchWaits(
  machine: PiMachine,
  kind: Wait,
  onWait: (address: number, instructions: number) => unknown,
): () => void {
  const { engine } = machine.cpu;
  if (kind === 'sleep')
    return machine.watch({ slept: (at) => onWait(at, machine.instructions - 1) });
  const registers = kind === 'keys' ? KEY_REGISTERS : [];
  const starts = registers.map((offset) => machine.wiring.model.peripheralBase + offset);
  return machine.watch({
    ranges: starts.map((start) => ({ start, end: start + 4 })),
    load: () => onWait(engine.pc, machine.instructions + engine.elapsed),
  });
}
