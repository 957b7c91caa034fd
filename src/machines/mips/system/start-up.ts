import { fromByteString } from '../../../core/byte-string.ts';
import { UsageError } from '../../../core/diagnostic.ts';
import type { MipsCpu } from '../cpu/cpu.ts';
import type { MipsMemory } from '../cpu/memory.ts';
import type { MipsImage } from '../image.ts';
import type { Layout } from '../layout.ts';
import { A0, A1, FP, RA, SP, V0 } from '../registers.ts';

/** Leaves registers and the stack as the dialect's start-up code does. */
export function startUp(
  image: MipsImage,
  given: readonly string[],
  memory: MipsMemory,
  cpu: MipsCpu,
): void {
  const { mainCall } = image.dialect;
  const { registers } = cpu;
  const [file = ''] = image.sources.keys();
  const strings = mainCall?.unixArguments ? [file.replace(/^.*\//, ''), ...given] : given;
  passArguments(strings, image.layout, memory, cpu);
  if (!mainCall) return;
  registers[RA] = mainCall.returnAddress;
  if (mainCall.setsFramePointer) registers[FP] = registers[SP];
  if (!mainCall.unixArguments) return;
  // The environment is empty, so it is the 0 that ends the arguments. SPIM leaves its offset in $v0.
  registers[V0] = 4 * strings.length;
  registers[A1 + 1] = registers[A1] + registers[V0];
}

/** Puts the strings at the top of the stack, and below them a count and a vector that ends in 0. */
function passArguments(
  strings: readonly string[],
  { stack, stackPointer }: Layout,
  memory: MipsMemory,
  { registers }: MipsCpu,
): void {
  if (strings.length === 0) return;
  let lowest = stack.end;
  const addresses = strings.map((text) => {
    lowest -= text.length + 1;
    return lowest;
  });
  const free = lowest - 1;
  const top = free < stackPointer ? free - (free % 4) - 4 : stackPointer;
  const words = Uint32Array.from([strings.length, ...addresses, 0]);
  const bottom = top + 4 - words.byteLength;
  if (bottom < stack.start) throw new UsageError("The program's arguments overflow its stack.");

  for (const [i, text] of strings.entries()) memory.poke(addresses[i], fromByteString(`${text}\0`));
  memory.poke(bottom, new Uint8Array(words.buffer));
  registers[SP] = bottom;
  registers[A0] = strings.length;
  registers[A1] = bottom + 4;
}
