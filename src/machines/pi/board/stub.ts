/**
 * What the firmware leaves below an image. Its start-up stub lies at address 0, so an access there is
 * taken for a null pointer, and a store of a program's address to its spin table for the start of a
 * second core. A 32-bit image also gets boot tags, and may put its vectors in the stub's place.
 */
import type { Hook, Range } from '../../../engine/index.ts';
import { BOOT_TAGS, type Cpu, type CpuType, unsupported } from '../cpu.ts';
import { SECOND_CORE } from './board.ts';
import { contains, type Model } from './models.ts';

const STUB_CODE = { start: 0, end: 0xd8 };
/** The words that give cores 1 to 3 of a 64-bit image an address to start at. */
const SPIN_TABLE = { start: 0xe0, end: 0xf8 };
/** Eight jumps, and the eight addresses that they usually load. */
export const VECTORS = { start: 0, end: 0x40 };
const [ATAG_CORE, ATAG_MEM, ATAG_CMDLINE] = [0x5441_0001, 0x5441_0002, 0x5441_0009];
/** Tutorials print the line that the firmware composes for Linux, as their first text. */
const COMMAND_LINE = new TextEncoder().encode('console=ttyAMA0,115200 console=tty1 rootwait');

/** Each tag starts with its length in words. The zeros that follow end the text, and the list. */
export function writeBootTags(cpu: Cpu, { gpuMemory }: Model): void {
  const tags = Uint32Array.of(
    ...[5, ATAG_CORE, 0, 0, 0],
    ...[4, ATAG_MEM, gpuMemory.start, 0],
    ...[2 + Math.ceil((COMMAND_LINE.length + 1) / 4), ATAG_CMDLINE],
  );
  cpu.engine.ram.write(BOOT_TAGS, new Uint8Array(tags.buffer));
  cpu.engine.ram.write(BOOT_TAGS + tags.byteLength, COMMAND_LINE);
}

export function stubHooks(
  image: Range,
  cpu: Cpu,
  { pointerBytes }: CpuType,
  onNullPointer: (access: 'load' | 'store', address: number) => void,
): Hook[] {
  if (image.start < SPIN_TABLE.end) return [];
  // A stack that overflows passes through here, and is explained when it faults.
  const isStack = (): boolean => cpu.stackPointer > 0n && cpu.stackPointer < 0x1000n;
  const nullPointers = (range: Range, isMeant: () => boolean): Hook => ({
    ...range,
    load: (address) => isStack() || isMeant() || onNullPointer('load', address),
    store: (address) => isStack() || isMeant() || onNullPointer('store', address),
  });
  if (pointerBytes === 4) {
    // A handler may follow the vectors, whose first word is then an instruction with no condition.
    const hasVectors = (): boolean => (cpu.engine.ram.wordAt(0) ?? 0) >>> 28 === 0xe;
    return [nullPointers({ start: VECTORS.end, end: STUB_CODE.end }, hasVectors)];
  }
  return [
    nullPointers(STUB_CODE, () => false),
    {
      ...SPIN_TABLE,
      store: (_address, _size, value) =>
        !isStack() && contains(image, value) && unsupported(SECOND_CORE),
    },
  ];
}
