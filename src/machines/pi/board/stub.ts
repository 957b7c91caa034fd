/**
 * The firmware's start-up stub, below an image. It lies at address 0, so an access there is
 * taken for a null pointer, and a store of a program's address to its spin table for the start of a
 * second core. A 32-bit image may put its vectors in the stub's place.
 */
import { within } from '../../../core/ranges.ts';
import type { Hook, Range } from '../../../engine/index.ts';
import { type CpuType, type PiCpu, unsupported } from '../cpu.ts';
import { SECOND_CORE } from './board.ts';

const STUB_CODE = { start: 0, end: 0xd8 };
/** The words that give cores 1 to 3 of a 64-bit image an address to start at. */
const SPIN_TABLE = { start: 0xe0, end: 0xf8 };
/** Eight jumps, and the eight addresses that they usually load. */
export const VECTORS = { start: 0, end: 0x40 };

export function stubHooks(
  image: Range,
  cpu: PiCpu,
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
        !isStack() && within(image, value) && unsupported(SECOND_CORE),
    },
  ];
}
