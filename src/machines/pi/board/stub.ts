/**
 * The firmware's start-up stub lies at address 0. An access to its code is taken for a null pointer,
 * and a store of a program's address to its spin table for the start of a second core.
 */
import type { Hook, Range } from '../../../engine/index.ts';
import { type Cpu, unsupported } from '../cpu.ts';
import { SECOND_CORE } from './board.ts';
import { contains } from './models.ts';

const STUB_CODE = { start: 0, end: 0xd8 };
/** The words that give cores 1 to 3 an address to start at. */
const SPIN_TABLE = { start: 0xe0, end: 0xf8 };

export function stubHooks(
  image: Range,
  cpu: Cpu,
  onNullPointer: (access: 'load' | 'store', address: number) => void,
): Hook[] {
  if (image.start < SPIN_TABLE.end) return [];
  // A stack that overflows passes through here, and is explained when it faults.
  const isStack = (): boolean => cpu.stackPointer > 0n && cpu.stackPointer < 0x1000n;
  return [
    {
      ...STUB_CODE,
      load: (address) => isStack() || onNullPointer('load', address),
      store: (address) => isStack() || onNullPointer('store', address),
    },
    {
      ...SPIN_TABLE,
      store: (_address, _size, value) =>
        !isStack() && contains(image, value) && unsupported(SECOND_CORE),
    },
  ];
}
